#pragma once

#include <vector>

#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// All points p of the plan with dot(p, outward) at most `offset`.
struct HalfPlane {
  Vec2 outward;  ///< of length 1
  double offset = 0;

  [[nodiscard]] double excess(Vec3 p) const { return dot(plan(p), outward) - offset; }
};

/// An upright, convex prism in which each metre costs more.
struct Footprint {
  std::vector<HalfPlane> sides;
  Box3 bounds;
  std::uint32_t sector = kNone;  ///< kNone for all
  double surcharge = 0;

  static Footprint ofBox(const Box3& box);
  /// Of a polygon round the circle.
  static Footprint ofCylinder(Vec3 centre, double radius, double halfHeight);

  [[nodiscard]] bool appliesIn(std::uint32_t other) const { return sector == kNone || sector == other; }
  /// How much of a straight leg is inside, in metres.
  [[nodiscard]] double lengthInside(Vec3 from, Vec3 to) const;
};

}  // namespace navbake::runtime
