// The shapes that a game lays over the ground: cost areas and obstacles.
#pragma once

#include <vector>

#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// All points p with dot(p, outward) at most `offset`.
struct HalfSpace {
  Vec3 outward;  ///< of length 1
  double offset = 0;

  [[nodiscard]] double excess(Vec3 p) const { return dot(p, outward) - offset; }
};

/// An upright, convex prism of the places where the feet pay more for each metre, or may not be.
struct Footprint {
  std::vector<HalfSpace> sides;  ///< those that cut off the most come first, and the top and the bottom last
  Box3 bounds;
  std::uint32_t sector = kNone;  ///< kNone for all
  double surcharge = 0;          ///< infinite for an obstacle

  static Footprint ofBox(const Box3& box);

  [[nodiscard]] bool appliesIn(std::uint32_t other) const { return sector == kNone || sector == other; }
  /// The share of a straight leg that is inside. A leg of no length is wholly inside or outside.
  [[nodiscard]] double shareOf(Vec3 from, Vec3 to) const;
};

/// An upright solid. Seen from above, it is all that lies within `rounding` of a convex ring or a point.
struct Prism {
  Ring outline;  ///< counter-clockwise
  double rounding = 0;
  Box3 bounds;
  std::uint32_t sector = kNone;  ///< kNone for all

  friend bool operator==(const Prism& a, const Prism& b) {
    return a.outline == b.outline && a.rounding == b.rounding && a.bounds.lo == b.bounds.lo &&
           a.bounds.hi == b.bounds.hi && a.sector == b.sector;
  }

  static Prism of(Ring outline, double rounding, double bottom, double top, std::uint32_t sector);

  [[nodiscard]] bool appliesIn(std::uint32_t other) const { return sector == kNone || sector == other; }
  /// Where the feet are if the solid is within `radius` of a body that reaches from `step` to `height` above them.
  /// Round a curve it takes up to `slack` metres more.
  [[nodiscard]] Footprint footprint(double radius, double step, double height, double slack) const;
  /// Whether some of a straight leg is in that footprint. It allocates nothing.
  [[nodiscard]] bool footprintMeets(Vec3 from, Vec3 to, double radius, double step, double height, double slack) const;
  /// A box round that.
  [[nodiscard]] Box3 reach(double radius, double height) const {
    return column(plan(bounds).grown(1.1 * radius + 0.1 * rounding), bounds.lo.z - height, bounds.hi.z);
  }
};

}  // namespace navbake::runtime
