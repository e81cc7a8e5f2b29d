// Pieces of SVG. Positions and sizes are in pixels, and words are escaped here.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// From one line of a label to the next.
inline constexpr double kLineHeight = 18;

/// The attributes `width` and `height`.
std::string svgSize(Vec2 size);
/// A whole picture that the plans' style applies to.
std::string svgPlan(Vec2 size, std::string_view shapes);
std::string svgMoved(Vec2 by, std::string_view shapes);
/// A `polygon` or a `polyline`.
std::string svgShape(std::string_view element, std::span<const Vec2> points, std::string_view attributes);
std::string svgDot(Vec2 at, double radius, std::string_view tooltip);
/// `at` is the left end of its baseline.
std::string svgLabel(Vec2 at, std::string_view words);

/// No less than a label takes in the usual sans-serif fonts. SVG cannot wrap text, and the reader's font is unknown.
double widthOfLabel(std::string_view words);
/// Breaks at spaces, or within a word that is too long by itself.
std::vector<std::string> linesOfLabel(std::string_view words, double width);

}  // namespace navbake
