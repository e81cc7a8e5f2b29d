#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// Stitches convex polygons into a mesh. A side of one may lie along the sides of several others.
class MeshBuilder {
 public:
  /// Sides that are within `tolerance` metres of each other are one.
  explicit MeshBuilder(double tolerance) : tolerance_(tolerance) {}

  PolygonId add(std::span<const Vec3> ring, MeshFace face);
  /// Joins two polygons along whatever they share, once for each pair. A stretch goes to the first that asks for it.
  /// Returns false if that is nothing.
  bool join(PolygonId a, PolygonId b, EdgeId there, EdgeId back);
  Mesh finish() &&;

 private:
  /// One polygon's part of a shared stretch. Its twin's number differs in the lowest bit.
  struct Seam {
    SideId side = 0;
    Vec2 from;
    Vec2 to;
    PolygonId beyond = 0;
    EdgeId edge = 0;
    std::uint32_t before = kNone;  // on the same side
  };

  [[nodiscard]] std::optional<std::pair<Vec2, Vec2>> sharedBy(Vec2 a, Vec2 b, Vec2 c, Vec2 d) const;
  [[nodiscard]] bool isTaken(SideId side, Vec2 from, Vec2 to) const;
  void addSides(SideId side, Vec3 end, std::vector<std::uint32_t>& seams, std::vector<SideId>& sideOfSeam);
  void weld();

  double tolerance_;
  std::vector<Vec3> corners_;  // as given
  std::vector<Box3> bounds_;
  std::vector<Seam> seams_;
  std::vector<std::uint32_t> lastSeams_;  // of each side as given
  Mesh mesh_;
};

}  // namespace navbake::runtime
