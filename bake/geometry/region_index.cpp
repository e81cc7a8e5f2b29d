#include "bake/geometry/region_index.h"

namespace navbake {

RegionIndex::RegionIndex(const Region& region) : sides_(sidesOf(region)), tree_(treeOf(sides_)) {}

bool RegionIndex::contains(Vec2 p) const {
  bool inside = false;
  tree_.forEach(column(Box2{p, {kInfinity, p.y}}), [&](std::uint32_t i) {
    if (crossesRayFrom(p, sides_[i].from, sides_[i].to)) inside = !inside;
  });
  return inside;
}

bool RegionIndex::comesNear(const Box2& box) const {
  bool crossed = false;
  tree_.forEach(column(box),
                [&](std::uint32_t i) { crossed = crossed || !spanInside(box, sides_[i].from, sides_[i].to).empty(); });
  return crossed || contains(box.lo);
}

bool RegionIndex::narrow(Convex& polygon) const {
  std::vector<Vec2> shared;
  std::vector<Vec2> directions;
  tree_.forEach(column(boxAround(polygon)), [&](std::uint32_t i) {
    const auto& [from, to] = sides_[i];
    const Interval span = spanInside(polygon, from, to);
    if (span.empty()) return;
    shared.insert(shared.end(), {mix(from, to, span.lo), mix(from, to, span.hi)});
    directions.push_back(normalized(to - from));
  });
  if (shared.empty()) return contains(meanCorner(polygon));
  for (const Vec2 corner : polygon) {
    if (contains(corner)) shared.push_back(corner);
  }
  // Close in on the shared points from the outer side of each of the region's sides.
  for (const Vec2 direction : directions) {
    if (polygon.size() >= Convex::kCapacity / 2) break;
    const Vec2 outermost = std::ranges::min(shared, {}, [&](Vec2 p) { return cross(direction, p - shared[0]); });
    if (!clip(polygon, [&](Vec2 p) { return cross(direction, p - outermost) + kGridSpacing; })) return false;
  }
  return true;
}

}  // namespace navbake
