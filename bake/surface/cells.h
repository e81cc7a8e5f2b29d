#pragma once

#include "bake/surface/charts.h"
#include "bake/surface/surface.h"

namespace navbake {

/// Divides a chart into few, fat, convex cells that stay within a step of the ground. Passages are numbered within it.
std::vector<Cell> divideIntoCells(const Chart& chart, const AgentProfile& agent);

}  // namespace navbake
