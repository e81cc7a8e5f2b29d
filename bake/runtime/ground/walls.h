// Questions about the walls and ledges of the loaded tiles, in the working frame.
#pragma once

#include "bake/runtime/store.h"

namespace navbake::runtime {

/// Whether one stands between two points, on the floor of the second. The first may be right against it.
bool isWallBetween(const Store& store, std::uint32_t sector, Vec3 point, Vec3 feet);

/// Whether a border comes within `reach` of a convex polygon, on its floor.
bool isNear(const Border& border, std::span<const Vec3> ring, const AgentProfile& agent, double reach);
/// Those that do, the longest first. One that several tiles hold may be there several times.
std::vector<Border> wallsNear(const Store& store, std::uint32_t sector, std::span<const Vec3> ring, double reach);

}  // namespace navbake::runtime
