#include "bake/tools/verify/named_places.h"

#include <set>

#include "bake/core/text.h"
#include "bake/tools/verify/solids.h"

namespace navbake {
namespace {

/// Only the sectors of a world are those of its graph.
PathEnd endIn(const Sector& sector, Vec3 working, const Scene& scene) {
  return {scene.frame.toFile(working), scene.sectors.size() > 1 ? sector.name : ""};
}

NamedPlace placeOfObject(const std::string& name, const Sector& sector, const Scene& scene) {
  const Box3 box = boundsOf(sector, [&](const Object& object) { return object.name == name; });
  const Vec2 middle = plan(mix(box.lo, box.hi, 0.5));
  if (!std::ranges::find(sector.objects, name, &Object::name)->blocks()) {
    return {inQuotes(name), {endIn(sector, atHeight(middle, box.lo.z), scene)}};
  }
  NamedPlace place{inQuotes(name), {endIn(sector, atHeight(middle, box.hi.z), scene)}};
  const Box2 round = plan(box).grown(0.01);
  for (const Vec2 side : {Vec2{round.lo.x, middle.y}, Vec2{round.hi.x, middle.y}, Vec2{middle.x, round.lo.y},
                          Vec2{middle.x, round.hi.y}}) {
    place.points.push_back(endIn(sector, atHeight(side, box.lo.z), scene));
  }
  return place;
}

}  // namespace

std::vector<NamedPlace> placesMeantBy(const Place& place, const Scene& scene, const BakeSettings& settings) {
  if (const auto* point = std::get_if<Vec3>(&place)) return {{"the point", {{*point, {}}}}};
  const Patterns pattern{std::get<std::string>(place)};
  const auto matches = [&](const std::string& name) {
    return name == pattern[0] || MatchableName(name).matches(pattern);
  };
  std::vector<NamedPlace> places;
  for (const Marker& marker : settings.markers) {
    if (matches(marker.name)) places.push_back({inQuotes(marker.name), {{marker.position, {}}}});
  }
  for (const Sector& sector : scene.sectors) {
    for (const Marker& marker : sector.markers) {
      if (matches(marker.name)) places.push_back({inQuotes(marker.name), {endIn(sector, marker.position, scene)}});
    }
    std::set<std::string> names;
    for (const Triangle& triangle : sector.triangles) names.insert(sector.objects[triangle.object].name);
    for (const std::string& name : names) {
      if (matches(name)) places.push_back(placeOfObject(name, sector, scene));
    }
  }
  return places;
}

std::vector<NamedPlace> startsOf(const Scene& scene, const BakeSettings& settings) {
  std::vector<NamedPlace> places;
  places.reserve(settings.starts.size());
  for (const Vec3 start : settings.starts) places.push_back({"the start", {{start, {}}}});
  for (const Sector& sector : scene.sectors) {
    for (const Marker& marker : sector.markers) {
      if (marker.tag == Tag::kStart) places.push_back({inQuotes(marker.name), {endIn(sector, marker.position, scene)}});
    }
  }
  return places;
}

}  // namespace navbake
