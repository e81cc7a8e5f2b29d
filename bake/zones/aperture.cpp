#include "bake/zones/aperture.h"

#include "bake/core/lists.h"

namespace navbake {
namespace {

/// A portal need not fit its doorway better than this, in metres.
constexpr double kLooseFit = 0.05;

}  // namespace

Aperture::Aperture(std::vector<Vec3> corners, const AgentProfile& agent)
    : corners_(std::move(corners)),
      normal_(normalized(areaNormalOf(corners_))),
      lead_(isUpright() ? agent.height / 2 : 0.01) {}

std::optional<double> Aperture::crossing(Vec3 from, Vec3 to) const {
  const double before = offsetOfAgent(from);
  const double after = offsetOfAgent(to);
  if (before < 0 || after >= 0) return std::nullopt;
  const double fraction = before / (before - after);
  const Vec3 point = raised(mix(from, to, fraction), lead_);
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Vec3 side = corners_[nextIndex(i, corners_.size())] - corners_[i];
    if (dot(cross(side, point - corners_[i]), normal_) < -kLooseFit * length(side)) return std::nullopt;
  }
  return fraction;
}

Prism Aperture::beyond(double depth) const {
  const Box3 bounds = boxAround(corners_);
  if (!isUpright()) {
    auto points = listOf(corners_, [](Vec3 corner) { return plan(corner); });
    const HeightPlane plane = HeightPlane::through(raised(corners_[0], -lead_), normal_);
    const Prism flat{boundingPolygon(points, directionsFrom(thinnestDirection(points), 8), 0), plane, plane};
    return normal_.z > 0 ? flat.grown(0, depth, 0) : flat.grown(0, 0, depth);
  }
  // One that leans is taken where the waist of an agent on its sill passes it.
  const Vec2 front = normalized(plan(normal_));
  const Vec3 sill = atHeight(plan(corners_[0]), bounds.lo.z);
  const Vec2 origin = plan(sill) - front * (offsetOfAgent(sill) / length(plan(normal_)));
  const auto across = [&](Vec3 corner) { return dot(plan(corner) - origin, leftOf(front)); };
  const auto [first, last] = std::ranges::minmax(corners_, {}, across);
  const Vec2 right = origin + leftOf(front) * across(first);
  const Vec2 left = origin + leftOf(front) * across(last);
  return {{right, left, left - front * depth, right - front * depth},
          levelAt(bounds.lo.z - lead_),
          levelAt(bounds.hi.z - lead_)};
}

std::vector<Aperture> aperturesOf(const Sector& sector, const AgentProfile& agent) {
  return listOf(sector.portals, [&](const Portal& portal) { return Aperture(portal.corners, agent); });
}

}  // namespace navbake
