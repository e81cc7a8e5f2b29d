// A comparison, in each form that it is written in.
#pragma once

#include "bake/tools/compare/comparison.h"

namespace navbake {

std::string comparisonAsTable(const Comparison& comparison);
std::string comparisonAsMarkdown(const Comparison& comparison, const Comparison* baseline);
std::string comparisonAsJunit(const Comparison& comparison);
/// With plans of the graphs that were kept.
std::string comparisonAsHtml(const Comparison& comparison, const Comparison* baseline);

/// What readBaseline reads.
std::string comparisonAsJson(const Comparison& comparison);
/// Throws InputError, naming `source` and the place.
Comparison readBaseline(const std::string& text, const std::string& source);

}  // namespace navbake
