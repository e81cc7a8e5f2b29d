#pragma once

#include <vector>

#include "bake/model/graph.h"

namespace navbake {

/// Joins borders of one kind that carry on in a straight line.
std::vector<Border> joinBorders(const std::vector<Border>& borders);

}  // namespace navbake
