#include "formats/config/waypoint_list.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

std::string textOf(const Value& value) {
  if (value.node.is_boolean()) return value.boolean() ? "true" : "false";
  if (value.node.is_integer()) return std::to_string(value.node.as_integer()->get());
  if (value.node.is_number()) return formatExact(value.number());
  if (const toml::array* list = value.node.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *list) items.push_back(textOf({item, value.key, value.source}));
    return joined(items, ",");
  }
  if (!value.node.is_string()) value.fail("must be text, a number, true, false or a list of those");
  return value.word();
}

Marker readWaypoint(const Value& entry, std::size_t number) {
  entry.requireOnly({"name", "position", "max-distance", "link", "no-link", "action", "properties"});
  const auto position = entry.find("position");
  if (!position) entry.fail("needs a position, as position = [X, Y, Z]");
  const auto name = entry.find("name");
  Marker marker{name ? name->word() : "waypoint_" + std::to_string(number), position->point(), {}, Tag::kWaypoint};
  if (length(marker.position) > 1e12) position->fail("is too far from the origin");
  if (const auto properties = entry.find("properties")) {
    for (const Value& value : properties->entries()) {
      marker.properties[value.key.substr(properties->key.size() + 1)] = textOf(value);
    }
  }
  if (const auto reach = entry.find("max-distance")) {
    if (reach->number() < 0) reach->fail("must be 0 or more");
    marker.properties["max-distance"] = textOf(*reach);
  }
  if (const auto action = entry.find("action")) marker.properties["action"] = action->word();
  for (const char* key : {"link", "no-link"}) {
    if (const auto names = entry.find(key)) marker.properties[key] = joined(names->words(), ",");
  }
  return marker;
}

}  // namespace

std::vector<Marker> readWaypoints(const Value& list) {
  if (!list.node.is_array()) list.fail("must be a list of tables, each begun by the line [[waypoint]]");
  std::vector<Marker> markers;
  for (const toml::node& node : *list.node.as_array()) {
    markers.push_back(readWaypoint({node, list.key, list.source}, markers.size() + 1));
  }
  return markers;
}

}  // namespace navbake
