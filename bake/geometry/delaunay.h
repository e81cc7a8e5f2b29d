#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// For each of some distinct points, those whose Voronoi cells border its own, in order of their numbers.
std::vector<std::vector<std::uint32_t>> voronoiNeighbours(std::span<const Vec2> points);

}  // namespace navbake
