#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

inline constexpr std::uint32_t kNoNeighbour = ~0U;

struct TriangleMesh {
  struct Face {
    std::array<std::uint32_t, 3> corners;     ///< counter-clockwise seen from above
    std::array<std::uint32_t, 3> neighbours;  ///< across the side from each corner to the next, or kNoNeighbour
  };
  std::vector<Vec3> points;
  std::vector<Face> faces;
};

/// Says which points to add. With one, a long side of a ring is also split opposite the corners that are near it.
struct Refiner {
  /// Given a triangle, returns a point inside it to add, or nothing if the triangle is good enough.
  std::function<std::optional<Vec3>(const std::array<Vec3, 3>&)> pointIn;
  /// Where such a point would leave a sliver along a ring, the ring's side is split first. This gives the height there;
  /// the second argument points into the area.
  std::function<double(Vec2, Vec2)> heightOnSide;
};

/// The constrained Delaunay triangulation, seen from above, of the area that the rings wind round: outer rings
/// counter-clockwise, holes clockwise. Rings may touch or cross. Heights are carried along.
TriangleMesh triangulate(const std::vector<std::vector<Vec3>>& rings, const Refiner& refine = {});

}  // namespace navbake
