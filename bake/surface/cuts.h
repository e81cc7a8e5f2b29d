// Cuts run along the axes and on the grid, so the sides that meet at one are matched exactly.
#pragma once

#include <optional>

#include "bake/geometry/region.h"
#include "bake/surface/surface.h"

namespace navbake {

/// The stretch that two sides on one line along an axis share when they run opposite ways, in the direction of `a`.
std::optional<Segment> sharedStretch(const Segment& a, const Segment& b);

/// Adds the passages between cells of different merged layers and tiles.
void joinAcrossCuts(std::vector<Cell>& cells, const Ground& ground, const AgentProfile& agent);

}  // namespace navbake
