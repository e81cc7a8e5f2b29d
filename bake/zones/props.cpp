#include "bake/zones/props.h"

#include <map>
#include <numbers>

#include "bake/core/box_tree.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/union_find.h"

namespace navbake {
namespace {

/// Between the bars of a gate, or the rungs of a ladder without rails, in metres.
constexpr Vec3 kWidestGap{0.25, 0.25, 0.6};
/// Ladders and ropes hang close beside each other.
constexpr Vec3 kWidestGapToClimb{0.03, 0.03, 0.6};

/// The sets of boxes that are no more than `gap` apart and belong together.
template <class Together>
std::vector<std::vector<std::uint32_t>> clustersOf(const std::vector<Box3>& boxes, Vec3 gap, Together together) {
  const BoxTree tree(boxes);
  UnionFind clusters(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    tree.forEach({boxes[i].lo - gap, boxes[i].hi + gap}, [&](std::uint32_t k) {
      if (clusters.find(i) != clusters.find(k) && together(i, k)) clusters.join(i, k);
    });
  }
  return clusters.sets();
}

bool isClimbed(Tag tag) { return tag == Tag::kLadder || tag == Tag::kRope; }

/// The triangles that lie together and have one name and the same properties. Names may repeat.
std::vector<Prop> partsOf(const Sector& sector, Tag tag) {
  const Vec3 gap = isClimbed(tag) ? kWidestGapToClimb : kWidestGap;
  std::vector<std::vector<std::uint32_t>> triangles;
  std::vector<Box3> boxes;
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (sector.objects[sector.triangles[i].object].tag != tag || !sector.triangles[i].hasArea()) continue;
    // Those that follow each other within a small space go together, or each would be tried against all the others.
    Box3 both = sector.triangles[i].bounds();
    if (!triangles.empty() && sector.triangles[triangles.back()[0]].object == sector.triangles[i].object) {
      const bool joined = both.touches(sector.triangles[triangles.back().back()].bounds());
      both.addBox(boxes.back());
      if (joined && length(both.size()) < 1.2 * length(sector.triangles[triangles.back()[0]].bounds().size()) + gap.x) {
        triangles.back().push_back(i);
        boxes.back() = both;
        continue;
      }
    }
    triangles.push_back({i});
    boxes.push_back(sector.triangles[i].bounds());
  }
  const auto objectOf = [&](std::uint32_t member) {
    return &sector.objects[sector.triangles[triangles[member][0]].object];
  };
  const auto isOneThing = [&](std::uint32_t a, std::uint32_t b) {
    return objectOf(a)->name == objectOf(b)->name && objectOf(a)->properties == objectOf(b)->properties;
  };
  std::vector<Prop> parts;
  for (const auto& cluster : clustersOf(boxes, gap, isOneThing)) {
    Prop& part = parts.emplace_back(Prop{.object = objectOf(cluster[0])});
    for (const std::uint32_t member : cluster) append(part.triangles, triangles[member]);
    for (const std::uint32_t index : part.triangles) {
      const Triangle& triangle = sector.triangles[index];
      part.points.insert(part.points.end(), {triangle.a, triangle.b, triangle.c});
    }
    part.bounds = boxAround(part.points);
  }
  return parts;
}

/// Whether one part is a rail, a rung or a further length of a ladder, or the handle or the window of a door.
bool belongsTo(const Box3& part, const Box3& whole, Tag tag) {
  if (isClimbed(tag)) return plan(whole).grown(0.1).contains(plan(mix(part.lo, part.hi, 0.5)));
  // Tiles of one lake.
  if (tag == Tag::kWater) return whole.grown(0.01).touches(part) && std::abs(whole.hi.z - part.hi.z) < 0.01;
  const Box3 near = whole.grown(kWidestGap.x);
  return (tag == Tag::kDoor || tag == Tag::kMovable) && near.touches({part.lo, part.lo}) &&
         near.touches({part.hi, part.hi}) && length(part.size()) < 0.7 * length(whole.size());
}

}  // namespace

std::vector<Prop> propsOf(const Sector& sector, Tag tag) {
  if (std::ranges::find(sector.objects, tag, &Object::tag) == sector.objects.end()) return {};
  std::vector<Prop> parts = partsOf(sector, tag);
  const auto boxes = listOf(parts, &Prop::bounds);
  std::vector<Prop> props;
  for (const auto& cluster : clustersOf(
           boxes, kWidestGap, [&](std::uint32_t a, std::uint32_t b) { return belongsTo(boxes[a], boxes[b], tag); })) {
    // Rounded, so that of equal parts the first is taken.
    const std::uint32_t largest =
        std::ranges::max(cluster, {}, [&](std::uint32_t i) { return std::round(100 * length(boxes[i].size())); });
    Prop& prop = props.emplace_back(Prop{.object = parts[largest].object});
    for (const std::uint32_t member : cluster) {
      append(prop.triangles, std::move(parts[member].triangles));
      append(prop.points, std::move(parts[member].points));
    }
    prop.bounds = boxAround(prop.points);
  }
  return props;
}

void changeObjectsOf(std::span<const std::uint32_t> triangles, Sector& sector,
                     const std::function<void(Object&)>& change) {
  if (triangles.empty()) return;
  std::vector<std::size_t> unchanged(sector.objects.size());
  for (const Triangle& triangle : sector.triangles) ++unchanged[triangle.object];
  for (const std::uint32_t triangle : triangles) --unchanged[sector.triangles[triangle].object];
  std::map<std::uint32_t, std::uint32_t> changed;
  for (const std::uint32_t triangle : triangles) {
    std::uint32_t& object = sector.triangles.faces[triangle].object;
    const auto [entry, isNew] = changed.try_emplace(object, object);
    if (isNew && unchanged[object] > 0) {
      entry->second = static_cast<std::uint32_t>(sector.objects.size());
      sector.objects.push_back(sector.objects[object]);
    }
    if (isNew) change(sector.objects[entry->second]);
    object = entry->second;
  }
}

std::string describe(const Prop& prop, const Frame& frame) {
  const Tag tag = prop.object->tag;
  const std::string noun = tag == Tag::kMovable ? " object " : " volume ";
  return "the " + std::string(nameOf(tag)) + (tag > Tag::kWater ? noun : " ") + inQuotes(prop.name()) + " at " +
         formatPoint(frame.toFile(mix(prop.bounds.lo, prop.bounds.hi, 0.5)));
}

std::vector<Vec2> Prop::shadow() const {
  constexpr std::ptrdiff_t kRecent = 8;
  std::vector<Vec2> all;
  for (const Vec3 point : points) {
    if (std::find(all.end() - std::min(kRecent, std::ssize(all)), all.end(), plan(point)) == all.end()) {
      all.push_back(plan(point));
    }
  }
  return all;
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
