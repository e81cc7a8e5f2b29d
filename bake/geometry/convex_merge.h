#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bake/geometry/triangulate.h"

namespace navbake {

struct MeshPolygon {
  std::vector<Vec3> corners;              ///< convex and counter-clockwise seen from above
  std::vector<std::uint32_t> neighbours;  ///< across the side from each corner to the next, or kNoNeighbour
};

/// Merges triangles into convex polygons, longest shared side first, which leaves the short sides and so fat polygons.
/// A polygon's heights are those of the fan from its first corner. Where that fan has other triangles than the mesh,
/// `allows` may refuse it.
std::vector<MeshPolygon> mergeIntoConvex(const TriangleMesh& mesh,
                                         const std::function<bool(std::span<const Vec3>)>& allows);

}  // namespace navbake
