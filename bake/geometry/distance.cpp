#include "bake/geometry/distance.h"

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

PointPair nearestToTriangle(Vec3 p, Vec3 q, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = cross(b - a, c - a);
  const double squared = dot(normal, normal);
  if (squared > 1e-24) {
    // The point of the segment nearest to the plane settles it, if that point lies over the face.
    const double heightP = dot(p - a, normal);
    const double heightQ = dot(q - a, normal);
    const Vec3 nearerEnd = std::abs(heightP) <= std::abs(heightQ) ? p : q;
    const Vec3 point = heightP * heightQ < 0 ? mix(p, q, heightP / (heightP - heightQ)) : nearerEnd;
    if (dot(cross(b - a, point - a), normal) >= 0 && dot(cross(c - b, point - b), normal) >= 0 &&
        dot(cross(a - c, point - c), normal) >= 0) {
      return {point, point - normal * (dot(point - a, normal) / squared)};
    }
  }
  PointPair best = nearestBetweenSegments(p, q, a, b);
  for (const PointPair& other : {nearestBetweenSegments(p, q, b, c), nearestBetweenSegments(p, q, c, a)}) {
    if (other.squaredGap() < best.squaredGap()) best = other;
  }
  return best;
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
