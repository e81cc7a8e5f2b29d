#pragma once

#include <span>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/geometry/convex.h"
#include "bake/model/scene.h"
#include "bake/surface/detail/detail.h"
#include "bake/surface/tolerances.h"

namespace navbake {

/// A flat, convex shape that is made of one or more triangles.
struct Face {
  InlineVector<Vec3, 4> corners;
  Vec3 normal;  ///< unit length
  Box3 bounds;
  std::uint32_t object = 0;
  bool borrowed = false;
  float roughness = 0;  ///< as Piece::roughness

  [[nodiscard]] bool facesUp() const { return normal.z >= kLeastUpward; }
  [[nodiscard]] bool upright() const { return std::abs(normal.z) < kLeastUpward; }
  /// Not for an upright face.
  [[nodiscard]] HeightPlane plane() const { return HeightPlane::through(corners[0], normal); }
};

/// All that is solid in a tile. Faces are in the order of the file.
struct Faces {
  std::vector<Face> all;
  BoxTree tree;
  std::vector<Lump> lumps;
  BoxTree lumpTree;

  /// Whether anything is over a convex area between two heights.
  [[nodiscard]] bool anyOver(const Convex& area, Interval heights) const;
};

/// Merges neighbouring triangles where it can, which saves later stages half their work or more. Drops those with no
/// area, and those that repeat another.
Faces gatherFaces(const Sector& sector, Detail detail);

}  // namespace navbake
