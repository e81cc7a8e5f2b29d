#include "bake/geometry/region.h"

#include <clipper.hpp>

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace navbake {
namespace {

/// Returns whether any has an area.
bool addRings(ClipperLib::Clipper& clipper, const Region& region, ClipperLib::PolyType role) {
  bool any = false;
  ClipperLib::Path path;
  for (const Ring& ring : region) {
    path.clear();
    for (const Vec2 p : ring) path.emplace_back(std::llrint(p.x / kGridSpacing), std::llrint(p.y / kGridSpacing));
    any = clipper.AddPath(path, role, true) || any;
  }
  return any;
}

bool before(Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

/// What remains when opposite sides cancel, in the order of their starting points.
std::vector<Segment> uncancelled(std::span<const Segment> sides) {
  struct Counted {
    Segment side;  // from the lesser point
    int direction;
  };
  std::vector<Counted> counted;
  counted.reserve(sides.size());
  for (const auto& [from, to] : sides) {
    if (from != to) counted.push_back(before(from, to) ? Counted{{from, to}, 1} : Counted{{to, from}, -1});
  }
  const auto inOrder = [](const Segment& a, const Segment& b) {
    return a.from != b.from ? before(a.from, b.from) : before(a.to, b.to);
  };
  std::ranges::sort(counted, inOrder, &Counted::side);
  std::vector<Segment> left;
  for (std::size_t i = 0; i < counted.size();) {
    const Segment side = counted[i].side;
    int net = 0;
    for (; i < counted.size() && !inOrder(side, counted[i].side); ++i) net += counted[i].direction;
    left.insert(left.end(), static_cast<std::size_t>(std::abs(net)), net > 0 ? side : Segment{side.to, side.from});
  }
  std::ranges::sort(left, inOrder);
  return left;
}

std::size_t furthestCorner(const Ring& ring, Vec2 from) {
  const auto furthest = std::ranges::max_element(ring, {}, [from](Vec2 p) { return dot(p - from, p - from); });
  return static_cast<std::size_t>(furthest - ring.begin());
}

/// The method of Douglas and Peucker, started from two extremes, which are true corners.
Ring smoothed(const Ring& ring, double tolerance) {
  std::size_t at = furthestCorner(ring, ring[0]);
  std::vector<std::size_t> ends{at, furthestCorner(ring, ring[at])};
  Ring result;
  while (!ends.empty()) {
    const std::size_t end = ends.back();
    std::size_t worst = end;
    double worstSquared = tolerance * tolerance;
    for (std::size_t i = nextIndex(at, ring.size()); i != end; i = nextIndex(i, ring.size())) {
      const Vec2 gap = ring[i] - nearestOnSegment(ring[i], ring[at], ring[end]);
      if (dot(gap, gap) > worstSquared) {
        worst = i;
        worstSquared = dot(gap, gap);
      }
    }
    if (worst != end) {
      ends.push_back(worst);
      continue;
    }
    result.push_back(ring[at]);
    at = end;
    ends.pop_back();
  }
  return result;
}

}  // namespace

Region subtract(const Region& kept, const Region& removed) {
  ClipperLib::Clipper clipper;
  if (!addRings(clipper, kept, ClipperLib::ptSubject)) return {};
  addRings(clipper, removed, ClipperLib::ptClip);
  ClipperLib::Paths paths;
  if (!clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftPositive, ClipperLib::pftPositive)) {
    throw std::runtime_error("a Boolean operation on the ground failed, most likely for lack of memory");
  }
  Region result(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    result[i].reserve(paths[i].size());
    for (const auto& p : paths[i]) {
      result[i].push_back(Vec2{static_cast<double>(p.X), static_cast<double>(p.Y)} * kGridSpacing);
    }
  }
  return result;
}

Region linkSides(std::span<const Segment> sides) {
  const std::vector<Segment> left = uncancelled(sides);
  std::vector<bool> used(left.size());
  const auto unusedFrom = [&](Vec2 point) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(left, point, before, &Segment::from) - left.begin());
    while (i < left.size() && left[i].from == point && used[i]) ++i;
    return i < left.size() && left[i].from == point ? i : left.size();
  };
  Region rings;
  for (std::size_t first = 0; first < left.size(); ++first) {
    Ring ring;
    for (std::size_t i = first; i < left.size() && !used[i]; i = unusedFrom(left[i].to)) {
      used[i] = true;
      ring.push_back(left[i].from);
      if (left[i].to == left[first].from) break;
    }
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  }
  return rings;
}

Region smoothed(const Region& region, double tolerance) {
  Region result;
  for (const Ring& ring : region) {
    if (ring.size() < 3) continue;
    if (Ring smooth = smoothed(ring, tolerance); smooth.size() >= 3) result.push_back(std::move(smooth));
  }
  return result;
}

std::vector<Segment> sidesOf(const Region& region) {
  std::vector<Segment> sides;
  for (const Ring& ring : region) {
    for (std::size_t i = 0; i < ring.size(); ++i) sides.push_back({ring[i], ring[nextIndex(i, ring.size())]});
  }
  return sides;
}

BoxTree treeOf(const std::vector<Segment>& sides) {
  return BoxTree::of(sides, [](const Segment& side) { return column(boxAround(side.from, side.to)); });
}

Box2 boundsOf(const Region& region) {
  Box2 bounds;
  for (const Ring& ring : region) {
    for (const Vec2 p : ring) bounds.add(p);
  }
  return bounds;
}

Ring ringOf(const Box2& box) { return {box.lo, {box.hi.x, box.lo.y}, box.hi, {box.lo.x, box.hi.y}}; }

}  // namespace navbake
