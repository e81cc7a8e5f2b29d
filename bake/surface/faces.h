#pragma once

#include <span>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/geometry/convex.h"
#include "bake/model/scene.h"
#include "bake/surface/tolerances.h"

namespace navbake {

/// A flat, convex shape that is made of one or more triangles.
struct Face {
  InlineVector<Vec3, 4> corners;
  Vec3 normal;  ///< unit length
  Box3 bounds;
  std::uint32_t object = 0;
  bool borrowed = false;

  [[nodiscard]] bool facesUp() const { return normal.z >= kLeastUpward; }
  [[nodiscard]] bool upright() const { return std::abs(normal.z) < kLeastUpward; }
  /// Not for an upright face.
  [[nodiscard]] HeightPlane plane() const { return HeightPlane::through(corners[0], normal); }
};

/// The faces of a tile, in the order of the file.
struct Faces {
  std::vector<Face> all;
  BoxTree tree;

  /// Whether anything is over a convex area between two heights.
  [[nodiscard]] bool anyOver(const Convex& area, Interval heights) const;
};

/// Merges neighbouring triangles where it can, which saves later stages half their work or more, and drops those with
/// no area.
Faces gatherFaces(const Sector& sector, std::span<const std::uint32_t> triangles);

}  // namespace navbake
