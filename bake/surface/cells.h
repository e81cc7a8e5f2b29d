#pragma once

#include "bake/surface/merge_layers.h"
#include "bake/surface/surface.h"

namespace navbake {

/// Divides a merged layer into few, fat, convex cells that stay within a step of the ground. Passages are numbered
/// within it.
std::vector<Cell> divideIntoCells(const MergedLayer& mergedLayer, const AgentProfile& agent);

}  // namespace navbake
