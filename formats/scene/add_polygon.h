#pragma once

#include <span>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

/// Appends a polygon as triangles with the same front. It may be concave, which Assimp 5 gets wrong.
void addPolygon(std::span<const Vec3> corners, std::uint32_t object, std::vector<Triangle>& triangles);
/// The same for corners that are among its vertices already.
void addPolygon(std::span<const std::uint32_t> vertices, std::uint32_t object, Triangles& triangles);

/// Returns a point of the working frame. Throws InputError, naming `source`, if it is too far out.
Vec3 requireWithinWorld(Vec3 point, const Frame& frame, const std::string& source);

}  // namespace navbake
