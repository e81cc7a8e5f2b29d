#include "bake/geometry/distance.h"

#include <array>
#include <bit>
#include <cstdint>

namespace navbake {

PointPair nearestBetweenSegments(Vec3 p, Vec3 q, Vec3 a, Vec3 b) {
  const Vec3 u = q - p;
  const Vec3 v = b - a;
  const Vec3 normal = cross(u, v);
  const double squared = dot(normal, normal);
  // Start where the two lines are nearest, or anywhere if they are parallel; then settle on each segment in turn.
  const bool skew = squared > 1e-18 * dot(u, u) * dot(v, v);
  const double along = skew ? std::clamp(dot(cross(a - p, v), normal) / squared, 0.0, 1.0) : 0.0;
  const Vec3 second = nearestOnSegment(p + u * along, a, b);
  return {nearestOnSegment(second, p, q), second};
}

PointPair nearestToConvex(Vec3 p, Vec3 q, std::span<const Vec3> corners, Vec3 normal) {
  const double squared = dot(normal, normal);
  const double heightP = dot(p - corners[0], normal);
  const double heightQ = dot(q - corners[0], normal);
  // How far along the segment it is nearest to the plane.
  double share = std::abs(heightP) <= std::abs(heightQ) ? 0 : 1;
  if (heightP * heightQ < 0) share = heightP / (heightP - heightQ);
  // That point settles it if it lies over the face. If not, only a side that the segment is partly beyond can.
  const bool collapsed = squared <= 1e-24;
  bool overFace = !collapsed;
  std::uint32_t sides = 0;
  for (std::size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
    const Vec3 inward = cross(normal, corners[i] - corners[before]);
    const double insideP = dot(p - corners[i], inward);
    const double insideQ = dot(q - corners[i], inward);
    overFace = overFace && insideP * (1 - share) + insideQ * share >= 0;
    if (collapsed || insideP < 0 || insideQ < 0) sides |= 1U << i;
  }
  if (overFace) {
    const Vec3 point = share == 1 ? q : mix(p, q, share);
    return {point, point - normal * (dot(point - corners[0], normal) / squared)};
  }
  PointPair best;
  for (double least = kInfinity; sides != 0; sides &= sides - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(sides));
    const PointPair pair = nearestBetweenSegments(p, q, corners[i == 0 ? corners.size() - 1 : i - 1], corners[i]);
    if (pair.squaredGap() >= least) continue;
    least = pair.squaredGap();
    best = pair;
  }
  return best;
}

PointPair nearestToTriangle(Vec3 p, Vec3 q, Vec3 a, Vec3 b, Vec3 c) {
  return nearestToConvex(p, q, std::array{a, b, c}, cross(b - a, c - a));
}

double distanceBetweenSegments(Vec2 p, Vec2 q, Vec2 a, Vec2 b) {
  if (cross(q - p, a - p) * cross(q - p, b - p) < 0 && cross(b - a, p - a) * cross(b - a, q - a) < 0) return 0;
  const auto squaredGap = [](Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 gap = point - nearestOnSegment(point, from, to);
    return dot(gap, gap);
  };
  return std::sqrt(std::min({squaredGap(p, a, b), squaredGap(q, a, b), squaredGap(a, p, q), squaredGap(b, p, q)}));
}

}  // namespace navbake
