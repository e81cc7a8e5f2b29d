#pragma once

#include <span>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

/// Appends a polygon as triangles with the same front. It may be concave, which Assimp 5 gets wrong.
void addPolygon(std::span<const Vec3> corners, std::uint32_t object, std::vector<Triangle>& triangles);

}  // namespace navbake
