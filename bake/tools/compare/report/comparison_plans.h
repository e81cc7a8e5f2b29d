#pragma once

#include "bake/tools/compare/comparison.h"

namespace navbake {

/// A legend, and then for each storey the methods' plans side by side. Empty if no method has kept its graphs.
std::string plansAsHtml(const LevelResult& level);

}  // namespace navbake
