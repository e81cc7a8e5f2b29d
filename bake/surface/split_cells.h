#pragma once

#include <span>

#include "bake/surface/surface.h"

namespace navbake {

/// A straight stretch on the ground that cells must not straddle.
struct Divide {
  Vec3 from;
  Vec3 to;
};

/// A cell is not split so near to its outline, in metres.
inline constexpr double kThinnestSplit = 0.004;

/// The surface's cells, with each that a divide crosses split along its line. They cover the same area at the same
/// heights.
std::vector<Cell> splitCells(const Surface& surface, std::span<const Divide> divides);

}  // namespace navbake
