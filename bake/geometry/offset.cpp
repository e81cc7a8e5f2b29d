#include "bake/geometry/offset.h"

#include <algorithm>
#include <numbers>

#include "bake/core/box_tree.h"

namespace navbake {
namespace {

/// A tip that is thinner than this may be an obstacle's, which smoothing has turned inside out. In metres.
constexpr double kHairline = 32 * kGridSpacing;

/// Where the lines at unit distance along the unit normals a and b meet.
Vec2 mitre(Vec2 a, Vec2 b) { return (a + b) * (1 / (1 + dot(a, b))); }

class Shrinker {
 public:
  Shrinker(const Region& region, double radius, double overshoot)
      : sides_(sidesOf(region)),
        tree_(treeOf(sides_)),
        radius_(radius),
        overshoot_(overshoot),
        widestTurn_(2 * std::acos(radius / (radius + overshoot))) {}

  Ring shrink(const Ring& ring) {
    Ring out;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 corner = ring[i];
      const Vec2 arriving = corner - ring[previousIndex(i, ring.size())];
      const Vec2 leaving = ring[nextIndex(i, ring.size())] - corner;
      const Vec2 before = leftOf(normalized(arriving));
      const Vec2 after = leftOf(normalized(leaving));
      const double turn = cross(before, after);
      const double shorter = std::min(length(arriving), length(leaving));
      if (turn <= 0) {
        addArc(out, corner, before, after, std::abs(clockwiseAngle(before, after)));
      } else if (dot(before, after) < 0 && turn * shorter < kHairline) {
        addArc(out, corner, before, after, 2 * std::numbers::pi - std::abs(clockwiseAngle(before, after)));
      } else if (i > 0 && dot(before, after) > -1e-9 && radius_ * turn <= shorter) {
        // A short cut that saves crossings. One corner must go without, or a ring that should vanish turns inside out.
        out.push_back(corner + mitre(before, after) * radius_);
      } else {
        out.insert(out.end(), {corner + before * radius_, corner, corner + after * radius_});
      }
    }
    return out;
  }

 private:
  void addArc(Ring& out, Vec2 corner, Vec2 first, Vec2 last, double turn) {
    constexpr double kNegligibleTurn = 0.02;  // radians: overshoots by 1/20000 of the radius
    if (turn < kNegligibleTurn) {
      out.push_back(corner + mitre(first, last) * radius_);
      return;
    }
    findPassages(corner, first, turn);
    stops_.push_back(turn);
    double from = 0;
    Vec2 normal = first;
    for (const double stop : stops_) {
      if (stop - from < kNegligibleTurn / 10 && stop != turn) continue;
      const int steps = std::max(1, static_cast<int>(std::ceil((stop - from) / widestTurn_)));
      for (int k = 1; k <= steps; ++k) {
        const double angle = mix(from, stop, static_cast<double>(k) / steps);
        const Vec2 next = first * std::cos(angle) - leftOf(first) * std::sin(angle);
        out.push_back(corner + mitre(normal, next) * radius_);
        normal = next;
      }
      from = stop;
    }
  }

  /// Sets stops_ to the angles within the arc at which another side is only just far enough away to pass.
  void findPassages(Vec2 corner, Vec2 first, double turn) {
    stops_.clear();
    const double reach = 2 * radius_ + 3 * overshoot_;
    tree_.forEach(column(Box2{corner, corner}.grown(reach)), [&](std::uint32_t i) {
      const Vec2 way = nearestOnSegment(corner, sides_[i].from, sides_[i].to) - corner;
      const double width = length(way);
      if (width < 2 * radius_ || width > reach) return;
      if (const double angle = clockwiseAngle(first, way); angle > 0 && angle < turn) stops_.push_back(angle);
    });
    std::ranges::sort(stops_);
  }

  std::vector<Segment> sides_;
  BoxTree tree_;
  double radius_;
  double overshoot_;
  double widestTurn_;  // radians between two tangents
  std::vector<double> stops_;
};

}  // namespace

Region grownRings(const Region& region, double distance) {
  Region result;
  result.reserve(region.size());
  for (const Ring& ring : region) {
    Ring& out = result.emplace_back();
    out.reserve(ring.size() + 2);
    Vec2 arriving = normalized(ring.front() - ring.back());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 leaving = normalized(ring[nextIndex(i, ring.size())] - ring[i]);
      const Vec2 before = -leftOf(arriving);
      const Vec2 after = -leftOf(leaving);
      if (dot(before, after) > -0.1) {
        out.push_back(ring[i] + mitre(before, after) * distance);
      } else if (cross(arriving, leaving) >= 0) {
        out.insert(out.end(), {ring[i] + (before + arriving) * distance, ring[i] + (after - leaving) * distance});
      } else {
        out.insert(out.end(), {ring[i] + before * distance, ring[i], ring[i] + after * distance});
      }
      arriving = leaving;
    }
  }
  return result;
}

Convex grownHull(const Convex& outline, double distance, double tolerance) {
  Ring grown = grownRings({Ring(outline.begin(), outline.end())}, distance)[0];
  return hullOf(grown, tolerance);
}

Region lessNooks(const Region& region, double radius, double tolerance) {
  // A disc reaches no further than the tolerance past a mouth of this width.
  const double widestSquared = 8 * radius * tolerance;
  const auto isNook = [&](Vec2 before, Vec2 corner, Vec2 after) {
    return dot(after - before, after - before) <= widestSquared && cross(corner - before, after - corner) >= 0;
  };
  Region outers;
  Region holes;
  for (const Ring& ring : region) {
    const double area = signedArea(ring);
    const Vec2 size = boxAround(ring).size();
    if (area > 0 && (area < 3 * radius * radius || std::min(size.x, size.y) < 2 * radius)) continue;
    Ring& out = (area > 0 ? outers : holes).emplace_back();
    for (const Vec2 corner : ring) {
      while (out.size() > 2 && isNook(out[out.size() - 2], out.back(), corner)) out.pop_back();
      if (out.empty() || out.back() != corner) out.push_back(corner);
    }
  }
  if (outers.empty()) return {};
  const BoxTree tree = BoxTree::of(outers, [](const Ring& ring) { return column(boxAround(ring), 0, 0); });
  for (Ring& hole : holes) {
    if (!tree.touching(column(boxAround(hole))).empty()) outers.push_back(std::move(hole));
  }
  return outers;
}

Region shrunkRings(const Region& region, double radius, double overshoot) {
  Shrinker shrinker(region, radius, overshoot);
  Region result;
  result.reserve(region.size());
  for (const Ring& ring : region) result.push_back(shrinker.shrink(ring));
  return result;
}

}  // namespace navbake
