#pragma once

#include <vector>

#include "bake/geometry/convex.h"
#include "bake/zones/props.h"

namespace navbake {

/// The space over a convex outline between two planes. It says where an agent's feet are affected by something.
struct Prism {
  Convex outline;
  HeightPlane low;
  HeightPlane high;

  [[nodiscard]] Box3 bounds() const;
  /// The fractions of the way from a to b that lie in it.
  [[nodiscard]] Interval span(Vec3 a, Vec3 b) const;
  [[nodiscard]] bool holds(Vec3 p) const { return !span(p, p).empty(); }
  /// With its outline at least `margin` further out, or in if that is negative, and its planes moved down and up.
  [[nodiscard]] Prism grown(double margin, double down, double up) const;
};

constexpr HeightPlane levelAt(double height) { return {{}, height}; }

Prism prismOf(const Box3& box);

/// A volume as prisms under its top faces, down to its bottom faces or else to its lowest point. A lone plane is a top,
/// whichever way it faces.
std::vector<Prism> prismsOf(const Prop& volume, const Sector& sector);

}  // namespace navbake
