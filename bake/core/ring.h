// Closed polygons held as a list of corners. Counter-clockwise seen from above means that the inside is on the left.
#pragma once

#include <cstddef>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

using Ring = std::vector<Vec2>;

constexpr Vec2 plan(Vec2 p) { return p; }
constexpr std::size_t nextIndex(std::size_t i, std::size_t count) { return i + 1 == count ? 0 : i + 1; }
constexpr std::size_t previousIndex(std::size_t i, std::size_t count) { return i == 0 ? count - 1 : i - 1; }

/// The area seen from above; negative for a clockwise ring.
template <class Corners>
double signedArea(const Corners& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(plan(ring[i - 1] - ring[0]), plan(ring[i] - ring[0]));
  return twice / 2;
}

/// Of a polygon in space: points out of its front, and is as long as twice its area.
template <class Corners>
Vec3 areaNormalOf(const Corners& polygon) {
  Vec3 normal;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    normal = normal + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return normal;
}

/// The mean of the corners: cheap, and inside any convex ring.
template <class Corners>
auto meanCorner(const Corners& ring) {
  auto sum = ring[0] - ring[0];
  for (std::size_t i = 1; i < ring.size(); ++i) sum = sum + (ring[i] - ring[0]);
  return ring[0] + sum * (1.0 / static_cast<double>(ring.size()));
}

/// The centre of the area seen from above.
template <class Corners>
auto centroid(const Corners& ring) {
  auto sum = ring[0] - ring[0];
  double total = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const double weight = cross(plan(ring[i - 1] - ring[0]), plan(ring[i] - ring[0]));
    sum = sum + ((ring[i - 1] - ring[0]) + (ring[i] - ring[0])) * (weight / 3);
    total += weight;
  }
  return std::abs(total) > 1e-12 ? ring[0] + sum * (1 / total) : meanCorner(ring);
}

/// Whether the side from a to b crosses the ray from p toward +X. A corner on the ray counts for one side only.
constexpr bool crossesRayFrom(Vec2 p, Vec2 a, Vec2 b) {
  return (a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y);
}

/// Whether p is inside the ring seen from above, by the even-odd rule.
template <class Corners>
bool encloses(const Corners& ring, Vec2 p) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (crossesRayFrom(p, plan(ring[i]), plan(ring[nextIndex(i, ring.size())]))) inside = !inside;
  }
  return inside;
}

/// The point of a convex, counter-clockwise ring's area that is nearest to p seen from above.
template <class Corners>
Vec2 nearestInConvex(const Corners& ring, Vec2 p) {
  Vec2 best = p;
  double bestSquared = kInfinity;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 a = plan(ring[i]);
    const Vec2 b = plan(ring[nextIndex(i, ring.size())]);
    if (cross(b - a, p - a) >= 0) continue;
    const Vec2 nearest = nearestOnSegment(p, a, b);
    if (const double squared = dot(nearest - p, nearest - p); squared < bestSquared) {
      best = nearest;
      bestSquared = squared;
    }
  }
  return best;
}

/// The height at p of a convex, counter-clockwise ring of Vec3, taken as a fan of triangles from its first corner.
template <class Corners>
double fanHeight(const Corners& ring, Vec2 p) {
  const Vec2 offset = p - plan(ring[0]);
  double height = ring[0].z;
  double bestInset = -kInfinity;
  for (std::size_t i = 2; i < ring.size() && bestInset < 0; ++i) {
    const Vec3 b = ring[i - 1] - ring[0];
    const Vec3 c = ring[i] - ring[0];
    const double twiceArea = cross(plan(b), plan(c));
    if (twiceArea < 1e-12) continue;
    const double u = cross(offset, plan(c)) / twiceArea;
    const double v = cross(plan(b), offset) / twiceArea;
    if (const double inset = std::min({u, v, 1 - u - v}); inset > bestInset) {
      bestInset = inset;
      height = ring[0].z + std::clamp(u * b.z + v * c.z, std::min({0.0, b.z, c.z}), std::max({0.0, b.z, c.z}));
    }
  }
  if (bestInset > -kInfinity) return height;
  // Rounding has left it no area, so the nearest side tells.
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 next = ring[nextIndex(i, ring.size())];
    const Vec3 nearest = mix(ring[i], next, nearestFraction(p, plan(ring[i]), plan(next)));
    if (const double inset = -distance(plan(nearest), p); inset > bestInset) {
      bestInset = inset;
      height = nearest.z;
    }
  }
  return height;
}

}  // namespace navbake
