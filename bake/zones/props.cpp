#include "bake/zones/props.h"

#include <map>
#include <numbers>

#include "bake/core/box_tree.h"
#include "bake/core/text.h"
#include "bake/core/union_find.h"

namespace navbake {
namespace {

/// The gaps between the bars of a gate, or the rungs of a ladder without rails, in metres.
constexpr Vec3 kWidestGap{0.25, 0.25, 0.6};

Vec2 turned(Vec2 direction, double angle) { return direction * std::cos(angle) + leftOf(direction) * std::sin(angle); }

/// Joins the boxes of one group that are no more than `gap` apart.
std::vector<std::vector<std::uint32_t>> clustersOf(const std::vector<Box3>& boxes,
                                                   const std::vector<std::size_t>& groups, Vec3 gap) {
  const BoxTree tree(boxes);
  UnionFind clusters(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    tree.forEach({boxes[i].lo - gap, boxes[i].hi + gap}, [&](std::uint32_t k) {
      if (k > i && groups[i] == groups[k]) clusters.join(i, k);
    });
  }
  return clusters.sets();
}

}  // namespace

std::vector<Prop> propsOf(const Sector& sector, Tag tag) {
  if (std::ranges::find(sector.objects, tag, &Object::tag) == sector.objects.end()) return {};
  const bool climbed = tag == Tag::kLadder || tag == Tag::kRope;
  std::map<std::string_view, std::size_t> names;
  std::vector<std::uint32_t> triangles;
  std::vector<Box3> boxes;
  std::vector<std::size_t> groups;
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    const Object& object = sector.objects[sector.triangles[i].object];
    if (object.tag != tag || !sector.triangles[i].hasArea()) continue;
    triangles.push_back(i);
    boxes.push_back(sector.triangles[i].bounds());
    groups.push_back(climbed ? 0 : names.try_emplace(object.name, names.size()).first->second);
  }
  std::vector<Prop> props;
  for (const auto& cluster : clustersOf(boxes, groups, kWidestGap)) {
    Prop& prop = props.emplace_back(Prop{.object = &sector.objects[sector.triangles[triangles[cluster[0]]].object]});
    for (const std::uint32_t member : cluster) {
      const Triangle& triangle = sector.triangles[prop.triangles.emplace_back(triangles[member])];
      prop.points.insert(prop.points.end(), {triangle.a, triangle.b, triangle.c});
    }
    prop.bounds = boxAround(prop.points);
  }
  return props;
}

std::string describe(const Prop& prop, const Frame& frame) {
  const Tag tag = prop.object->tag;
  const std::string noun = tag == Tag::kMovable ? " object " : " volume ";
  return "the " + std::string(nameOf(tag)) + (tag > Tag::kWater ? noun : " ") + inQuotes(prop.name()) + " at " +
         formatPoint(frame.toFile(mix(prop.bounds.lo, prop.bounds.hi, 0.5)));
}

Vec2 thinnestDirection(std::span<const Vec2> points) {
  const auto spread = [&](Vec2 direction) {
    const auto along = [&](Vec2 p) { return dot(p - points[0], direction); };
    const auto [least, most] = std::ranges::minmax(points, {}, along);
    return along(most) - along(least);
  };
  constexpr int kCoarse = 32;
  double angle = 2 * std::numbers::pi / kCoarse;
  Vec2 best = std::ranges::min(directionsFrom({1, 0}, kCoarse), {}, spread);
  for (int round = 0; round < 20; ++round) {
    angle /= 2;
    best = std::ranges::min({best, turned(best, angle), turned(best, -angle)}, {}, spread);
  }
  return best;
}

std::vector<Vec2> directionsFrom(Vec2 first, int count) {
  std::vector<Vec2> directions;
  directions.reserve(static_cast<std::size_t>(count));
  for (int k = 0; k < count; ++k) directions.push_back(turned(first, 2 * std::numbers::pi * k / count));
  return directions;
}

}  // namespace navbake
