// Nearest points of segments and triangles, in double precision.
#pragma once

#include <span>

#include "bake/core/vec.h"

namespace navbake {

/// A point on each of two shapes, in the order that the shapes were given.
struct PointPair {
  Vec3 first;
  Vec3 second;

  [[nodiscard]] double squaredGap() const { return dot(first - second, first - second); }
};

PointPair nearestBetweenSegments(Vec3 p, Vec3 q, Vec3 a, Vec3 b);

/// Between the segment from p to q and a flat, convex polygon of up to 32 corners, which run counter-clockwise about
/// `normal`.
PointPair nearestToConvex(Vec3 p, Vec3 q, std::span<const Vec3> corners, Vec3 normal);

/// Between the segment from p to q and the triangle a, b, c. A collapsed triangle counts as its sides.
PointPair nearestToTriangle(Vec3 p, Vec3 q, Vec3 a, Vec3 b, Vec3 c);

/// Zero if they cross.
double distanceBetweenSegments(Vec2 p, Vec2 q, Vec2 a, Vec2 b);

}  // namespace navbake
