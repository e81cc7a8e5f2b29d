#pragma once

#include "bake/runtime/ground/footprint.h"
#include "bake/runtime/ground/walls.h"

namespace navbake::runtime {

/// Round a corner, a carved mesh keeps up to this share more than the radius: 1 / cos(7.5 degrees) - 1.
inline constexpr double kCarvingLoss = 0.009;

/// The mesh less what is within `radius` metres of its sector's walls, and divided at the edges of the cost areas.
/// The parts of one polygon follow each other. A radius of 0 takes nothing away.
Mesh carveMesh(const Mesh& baked, std::span<const Walls> walls, double radius, std::span<const Footprint> areas);

}  // namespace navbake::runtime
