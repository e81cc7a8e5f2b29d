#pragma once

#include <array>
#include <span>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// The triangles of the convex hull, facing out. Points in one plane give faces on both sides, and in one line none.
std::vector<std::array<Vec3, 3>> hullOf(std::span<const Vec3> points);

}  // namespace navbake
