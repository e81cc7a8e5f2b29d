// Cuts run along the axes and on the grid, so the sides that meet at one are matched exactly.
#pragma once

#include <optional>

#include "bake/geometry/region.h"
#include "bake/surface/surface.h"

namespace navbake {

/// The stretch that two sides on one line along an axis share when they run opposite ways, in the direction of `a`.
std::optional<Segment> sharedStretch(const Segment& a, const Segment& b);

/// The side of a cell from one of its corners to the next.
struct CellSide {
  CellId cell = 0;
  std::uint32_t corner = 0;
};

/// Those that lie on the line of a side of one of the `cores`.
std::vector<CellSide> sidesOnCuts(std::span<const Cell> cells, std::span<const Box2> cores);

/// Adds the passages between cells of different merged layers and tiles.
void joinAcrossCuts(std::vector<Cell>& cells, std::span<const CellSide> onCuts, const Ground& ground,
                    const AgentProfile& agent);

}  // namespace navbake
