#include "bake/geometry/convex.h"
#include <tuple>

namespace navbake {
namespace {

/// How far the deepest of `points` lies to the left of the side from a along `along`, times the side's length.
double scaledDepth(const Convex& points, Vec2 a, Vec2 along) {
  double deepest = -kInfinity;
  for (const Vec2 p : points) deepest = std::max(deepest, cross(along, p - a));
  return deepest;
}

}  // namespace

void unite(std::vector<Interval>& intervals, double gap) {
  if (intervals.size() < 2) return;
  std::ranges::sort(intervals, {}, &Interval::lo);
  std::size_t last = 0;
  for (const Interval interval : intervals) {
    if (interval.lo > intervals[last].hi + gap) intervals[++last] = interval;
    intervals[last].hi = std::max(intervals[last].hi, interval.hi);
  }
  intervals.resize(last + 1);
}

Interval spanInside(const Box2& box, Vec2 a, Vec2 b) {
  Interval span;
  span.keepNonNegative(a.x - box.lo.x, b.x - box.lo.x);
  span.keepNonNegative(box.hi.x - a.x, box.hi.x - b.x);
  span.keepNonNegative(a.y - box.lo.y, b.y - box.lo.y);
  span.keepNonNegative(box.hi.y - a.y, box.hi.y - b.y);
  return span;
}

void split(const Convex& polygon, Vec2 point, Vec2 direction, double slack, Convex& left, Convex& right) {
  std::array<double, Convex::kCapacity> sides;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  bool anyLeft = false;
  bool anyRight = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    sides[i] = cross(direction, polygon[i] - point);
    if (std::abs(sides[i]) <= slack) sides[i] = 0;
    anyLeft = anyLeft || sides[i] > 0;
    anyRight = anyRight || sides[i] < 0;
  }
  left.clear();
  right.clear();
  if (!anyLeft || !anyRight) {
    (anyLeft ? left : right) = polygon;
    return;
  }
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const std::size_t j = nextIndex(i, polygon.size());
    if (sides[i] >= 0) left.push_back(polygon[i]);
    if (sides[i] <= 0) right.push_back(polygon[i]);
    if (sides[i] * sides[j] < 0) {
      const Vec2 crossing = mix(polygon[i], polygon[j], sides[i] / (sides[i] - sides[j]));
      left.push_back(crossing);
      right.push_back(crossing);
    }
  }
}

bool separates(const Convex& polygon, const Convex& other, double slack) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 along = polygon[nextIndex(i, polygon.size())] - polygon[i];
    const double squared = dot(along, along);
    if (squared < kShortestSideSquared) continue;
    const double depth = scaledDepth(other, polygon[i], along);
    if (depth * std::abs(depth) <= slack * std::abs(slack) * squared) return true;
  }
  return false;
}

Convex boundingPolygon(std::span<const Vec2> points, std::span<const Vec2> normals, double margin) {
  const Box2 box = boxAround(points).grown(2 * margin + length(boxAround(points).size()));
  Convex polygon = convexOf(box);
  for (const Vec2 normal : normals) {
    const Vec2 furthest = std::ranges::max(points, {}, [&](Vec2 p) { return dot(p - box.lo, normal); });
    clip(polygon, [&](Vec2 p) { return margin - dot(p - furthest, normal); });
  }
  return polygon;
}

Convex hullOf(std::span<Vec2> points, double tolerance) {
  if (points.empty()) return {};
  const auto [first, last] =
      std::ranges::minmax(points, [](Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
  if (first == last) return {first};
  // Quickhull: each side is pushed out to the furthest point beyond it, until none is too far.
  struct Side {
    Vec2 from;
    Vec2 to;
    std::size_t count;  // of the points, from the first, that may be beyond it
  };
  for (;; tolerance = 2 * tolerance + 1e-9) {
    InlineVector<Side, Convex::kCapacity> waiting{{last, first, points.size()}, {first, last, points.size()}};
    Convex hull;
    while (!waiting.empty() && hull.size() + waiting.size() <= kMostHullCorners) {
      const auto [from, to, count] = waiting.back();
      waiting.pop_back();
      std::size_t beyond = 0;
      Vec2 furthest;
      double deepest = 0;
      for (Vec2& p : points.first(count)) {
        const double depth = cross(p - from, to - from);
        if (depth <= 0) continue;
        if (depth > deepest) std::tie(deepest, furthest) = std::pair(depth, p);
        std::swap(p, points[beyond++]);
      }
      if (deepest * deepest <= tolerance * tolerance * dot(to - from, to - from)) {
        hull.push_back(from);
        continue;
      }
      waiting.push_back({furthest, to, beyond});
      waiting.push_back({from, furthest, beyond});
    }
    if (waiting.empty()) return hull;
  }
}

double widthOf(const Convex& polygon) {
  double width = kInfinity;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 along = polygon[nextIndex(i, polygon.size())] - polygon[i];
    if (dot(along, along) < kShortestSideSquared) continue;
    width = std::min(width, scaledDepth(polygon, polygon[i], along) / length(along));
  }
  return width == kInfinity ? 0 : width;
}

}  // namespace navbake
