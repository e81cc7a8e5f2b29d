#include "bake/runtime/ground/footprint.h"

#include <numbers>

namespace navbake::runtime {

Footprint Footprint::ofBox(const Box3& box) {
  return {{{{1, 0}, box.hi.x}, {{-1, 0}, -box.lo.x}, {{0, 1}, box.hi.y}, {{0, -1}, -box.lo.y}}, box};
}

Footprint Footprint::ofCylinder(Vec3 centre, double radius, double halfHeight) {
  constexpr int kSides = 16;
  const Vec3 half{radius, radius, halfHeight};
  Footprint footprint = ofBox({centre - half, centre + half});
  for (int k = 0; k < kSides; ++k) {
    if (k % (kSides / 4) == 0) continue;
    const double angle = 2 * std::numbers::pi * k / kSides;
    const Vec2 outward{std::cos(angle), std::sin(angle)};
    footprint.sides.push_back({outward, dot(plan(centre), outward) + radius});
  }
  return footprint;
}

double Footprint::lengthInside(Vec3 from, Vec3 to) const {
  if (!bounds.touches(boxAround(from, to))) return 0;
  double enters = 0;
  double leaves = 1;
  const auto keepWithin = [&](double before, double after) {
    if (before > 0) enters = std::max(enters, after >= 0 ? 1 : before / (before - after));
    if (after > 0) leaves = std::min(leaves, before >= 0 ? 0 : before / (before - after));
  };
  for (const HalfPlane& side : sides) keepWithin(side.excess(from), side.excess(to));
  keepWithin(from.z - bounds.hi.z, to.z - bounds.hi.z);
  keepWithin(bounds.lo.z - from.z, bounds.lo.z - to.z);
  return std::max(0.0, leaves - enters) * distance(from, to);
}

}  // namespace navbake::runtime
