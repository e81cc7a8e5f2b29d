// Small convex polygons, and the cuts that keep them convex.
#pragma once

#include <span>

#include "bake/core/inline_vector.h"
#include "bake/core/ring.h"
#include "bake/core/vec.h"

namespace navbake {

/// Counter-clockwise.
using Convex = InlineVector<Vec2, 24>;
/// A flat polygon in space: a quad after six cuts, with room to spare.
using Convex3 = InlineVector<Vec3, 12>;

/// Of a cell of the surface. It bounds the work of one merge, and of a game's point-in-polygon test.
inline constexpr std::size_t kMostCellCorners = 32;

/// A side shorter than a micrometre has no direction worth trusting.
inline constexpr double kShortestSideSquared = 1e-12;

/// A stretch of a line. Empty when lo > hi.
struct Interval {
  double lo = 0;
  double hi = 1;

  [[nodiscard]] bool empty() const { return lo > hi; }
  [[nodiscard]] double size() const { return hi - lo; }
  [[nodiscard]] double middle() const { return (lo + hi) / 2; }
  [[nodiscard]] Interval within(Interval o) const { return {std::max(lo, o.lo), std::min(hi, o.hi)}; }

  [[nodiscard]] Interval with(Interval o) const { return {std::min(lo, o.lo), std::max(hi, o.hi)}; }

  /// Narrows to where a linear function, given by its values at 0 and 1, is not negative.
  void keepNonNegative(double atZero, double atOne) {
    if (atZero < 0 && atOne < 0) {
      *this = {1, 0};
    } else if (atZero < 0) {
      lo = std::max(lo, atZero / (atZero - atOne));
    } else if (atOne < 0) {
      hi = std::min(hi, atZero / (atZero - atOne));
    }
  }
};

/// From the lowest point to the highest.
inline Interval heightsOf(std::span<const Vec3> points) {
  Interval heights{kInfinity, -kInfinity};
  for (const Vec3& point : points) heights = heights.with({point.z, point.z});
  return heights;
}

/// Sorts intervals, and unites those that are no more than `gap` apart.
void unite(std::vector<Interval>& intervals, double gap);

/// Calls keep(part) for each part of `whole` that is in none of the sorted `holes`, and is at least `least` long.
template <class Keep>
void forEachPartOutside(Interval whole, std::span<const Interval> holes, double least, Keep keep) {
  for (const Interval hole : holes) {
    if (hole.lo >= whole.hi) break;
    if (hole.lo - whole.lo >= least) keep(Interval{whole.lo, hole.lo});
    whole.lo = std::max(whole.lo, hole.hi);
  }
  if (whole.size() >= least) keep(whole);
}

/// A plane that is not vertical, as a height over the plan.
struct HeightPlane {
  Vec2 gradient;
  double offset = 0;

  static HeightPlane through(Vec3 point, Vec3 normal) {
    const Vec2 gradient = plan(normal) * (-1 / normal.z);
    return {gradient, point.z - dot(gradient, plan(point))};
  }
  [[nodiscard]] double at(Vec2 p) const { return dot(gradient, p) + offset; }
  [[nodiscard]] Vec3 lift(Vec2 p) const { return atHeight(p, at(p)); }
};

/// Keeps the part of a convex polygon where the linear function `side` is not negative. Returns whether any is left.
template <class Polygon, class Side>
bool clip(Polygon& polygon, Side side) {
  const std::size_t count = polygon.size();
  std::array<double, Polygon::kCapacity> sides;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t outside = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sides[i] = side(polygon[i]);
    outside += sides[i] < 0 ? 1U : 0U;
  }
  if (outside == count) polygon.clear();
  if (outside == 0 || outside == count) return !polygon.empty();
  const Polygon whole = polygon;
  polygon.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t j = nextIndex(i, count);
    if (sides[i] >= 0) polygon.push_back(whole[i]);
    if ((sides[i] > 0 && sides[j] < 0) || (sides[i] < 0 && sides[j] > 0)) {
      polygon.push_back(mix(whole[i], whole[j], sides[i] / (sides[i] - sides[j])));
    }
  }
  return true;
}

/// Keeps the part over `box`. Returns whether any is left.
template <class Polygon>
bool clipToBox(Polygon& polygon, const Box2& box) {
  return clip(polygon, [&](auto p) { return p.x - box.lo.x; }) &&
         clip(polygon, [&](auto p) { return box.hi.x - p.x; }) &&
         clip(polygon, [&](auto p) { return p.y - box.lo.y; }) && clip(polygon, [&](auto p) { return box.hi.y - p.y; });
}

/// Keeps the part over the convex, counter-clockwise `window`. Returns whether any is left.
template <class Polygon, class Corners>
bool clipToConvex(Polygon& polygon, const Corners& window) {
  for (std::size_t i = 0; i < window.size(); ++i) {
    const Vec2 a = plan(window[i]);
    const Vec2 along = plan(window[nextIndex(i, window.size())]) - a;
    if (!clip(polygon, [&](auto p) { return cross(along, plan(p) - a); })) return false;
  }
  return true;
}

/// The fractions of the way from a to b that lie in a convex, counter-clockwise polygon, or within `slack` metres
/// outside each side.
template <class Corners>
Interval spanInside(const Corners& polygon, Vec2 a, Vec2 b, double slack = 0) {
  Interval span;
  for (std::size_t i = 0; i < polygon.size() && !span.empty(); ++i) {
    const Vec2 corner = plan(polygon[i]);
    const Vec2 along = plan(polygon[nextIndex(i, polygon.size())]) - corner;
    if (dot(along, along) < kShortestSideSquared) continue;
    const double give = slack == 0 ? 0 : slack * length(along);
    span.keepNonNegative(cross(along, a - corner) + give, cross(along, b - corner) + give);
  }
  return span;
}
/// The fractions of the way from a to b that lie in the box.
Interval spanInside(const Box2& box, Vec2 a, Vec2 b);

/// Splits along the line through `point` with unit `direction`. Corners within `slack` of it go to both halves;
/// a half with no corner beyond that is left empty.
void split(const Convex& polygon, Vec2 point, Vec2 direction, double slack, Convex& left, Convex& right);

/// Whether some side of `polygon` has all of `other` outside it, or no more than `slack` inside.
bool separates(const Convex& polygon, const Convex& other, double slack);
/// Whether all points are no more than `margin` outside each side of a polygon that has an area, seen from above.
template <class Points, class Corners>
bool isWithin(const Points& points, const Corners& polygon, double margin) {
  if (polygon.size() < 3) return false;
  Vec2 before = plan(polygon.back());
  for (const auto& corner : polygon) {
    const Vec2 along = plan(corner) - before;
    for (const auto& point : points) {
      const double out = cross(plan(point) - before, along);
      if (out > 0 && out * out > margin * margin * dot(along, along)) return false;
    }
    before = plan(corner);
  }
  return true;
}

inline Convex convexOf(const Box2& box) { return {box.lo, {box.hi.x, box.lo.y}, box.hi, {box.lo.x, box.hi.y}}; }

/// The least convex polygon with these unit `normals`, at most 16, that is `margin` clear of the points.
Convex boundingPolygon(std::span<const Vec2> points, std::span<const Vec2> normals, double margin);
inline constexpr std::size_t kMostHullCorners = 16;

/// The convex hull, less corners that stand out by no more than `tolerance`, or by more if it would have more than
/// kMostHullCorners. It has two corners if the points are in a line. The points are left in another order.
Convex hullOf(std::span<Vec2> points, double tolerance);

/// The least distance between two parallel lines that hold the polygon.
double widthOf(const Convex& polygon);

}  // namespace navbake
