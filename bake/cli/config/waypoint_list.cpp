#include "bake/cli/config/waypoint_list.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

Marker readWaypoint(const Value& entry, std::size_t number) {
  entry.requireOnly({"name", "position", "max-distance", "link", "no-link", "action", "properties"});
  const Vec3 position = entry.require("position", "[X, Y, Z]").point();
  const auto name = entry.find("name");
  Marker marker{name ? name->word() : "waypoint_" + std::to_string(number), position, entry.propertiesAt("properties"),
                Tag::kWaypoint};
  if (const auto reach = entry.find("max-distance")) {
    if (reach->number() < 0) reach->fail("must be 0 or more");
    marker.properties["max-distance"] = reach->text();
  }
  if (const auto action = entry.find("action")) marker.properties["action"] = action->word();
  for (const char* key : {"link", "no-link"}) {
    if (const auto names = entry.find(key)) marker.properties[key] = joined(names->words(), ",");
  }
  return marker;
}

}  // namespace

std::vector<Marker> readWaypoints(const Value& list) {
  std::vector<Marker> markers;
  for (const Value& entry : list.tables()) markers.push_back(readWaypoint(entry, markers.size() + 1));
  return markers;
}

}  // namespace navbake
