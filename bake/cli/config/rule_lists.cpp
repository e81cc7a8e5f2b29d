#include "bake/cli/config/rule_lists.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

/// The profiles that an entry's `agents` names, each of which must be there.
std::vector<std::string> agentsOf(const Value& entry, const Options& options) {
  const auto list = entry.find("agents");
  if (!list) return {};
  std::vector<std::string> known{options.bake.agent.name};
  known.reserve(1 + options.bake.agents.size());
  for (const AgentProfile& agent : options.bake.agents) known.push_back(agent.name);
  for (const std::string& name : list->words()) {
    if (std::ranges::find(known, name) == known.end()) {
      list->fail("no agent is named " + inQuotes(name) + suggestion(name, known));
    }
  }
  return list->words();
}

/// A marker with the same properties that it would have in a level.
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

/// Text is a name, unless it is three numbers.
Place placeOf(const Value& value) {
  if (value.node.is_string() && !parsePoint(value.word())) return value.word();
  return value.point();
}

AreaRule readArea(const Value& entry, std::size_t number) {
  entry.requireOnly({"name", "materials", "objects", "volumes", "box", "cost", "exclude", "links"});
  const auto name = entry.find("name");
  AreaRule rule{.name = name ? name->word() : "area_" + std::to_string(number),
                .materials = entry.patternsAt("materials"),
                .objects = entry.patternsAt("objects"),
                .volumes = entry.patternsAt("volumes"),
                .exclude = isOn(entry, "exclude"),
                .links = isOn(entry, "links", true)};
  rule.origin = entry.place() + "the area " + inQuotes(rule.name);
  if (const auto box = entry.find("box")) {
    const std::vector<Vec3> corners = box->points();
    if (corners.size() != 2) box->fail("must be two opposite corners, as [[X, Y, Z], [X, Y, Z]]");
    rule.box = boxAround(corners);
  }
  if (const auto cost = entry.find("cost")) {
    rule.cost = numberWithin(*cost, kLeastMultiplier, kMostMultiplier);
    if (rule.exclude) cost->fail("contradicts exclude = true");
  }
  if (rule.materials.empty() && rule.objects.empty() && rule.volumes.empty() && !rule.box) {
    entry.fail("must say where it is, by materials, objects, volumes or box");
  }
  if (!rule.cost && !rule.exclude && rule.links) {
    entry.fail("must say what it does, by cost, exclude = true or links = false");
  }
  return rule;
}

void readLink(const Value& entry, std::size_t number, Options& options) {
  entry.requireOnly({"type", "name", "from", "to", "both-ways", "apex", "cost", "properties", "agents"});
  const Value type = entry.require("type", "\"jump\"");
  const std::vector<std::string> types{"jump", "drop", "vault", "ladder", "rope", "teleport", "lift", "pad"};
  const std::string word = type.word();
  if (std::ranges::find(types, word) == types.end()) {
    type.fail(inQuotes(word) + " is not a type of link" + suggestion(word, types));
  }
  const auto name = entry.find("name");
  DeclaredLink link{.type = word == kPadKind ? EdgeType::kJump : parseEdgeType(word).value_or(EdgeType::kTeleport),
                    .kind = parseEdgeType(word) ? "" : word,
                    .name = name ? name->word() : "link_" + std::to_string(number),
                    .from = placeOf(entry.require("from", "[X, Y, Z]")),
                    .to = placeOf(entry.require("to", "[X, Y, Z]")),
                    .bothWays = isOn(entry, "both-ways", word == kLiftKind || word == "ladder" || word == "rope"),
                    .properties = entry.propertiesAt("properties"),
                    .agents = agentsOf(entry, options)};
  if (link.name.empty()) entry.fail("has an empty name");
  link.origin = entry.place() + "the " + word + " " + inQuotes(link.name);
  if (link.bothWays && link.type == EdgeType::kDrop) entry.fail("a drop cannot go both ways");
  if (const auto apex = entry.find("apex")) {
    if (word != kPadKind) apex->fail("is only for a pad");
    link.apex = numberWithin(*apex, 0.01, 10000);
  }
  if (const auto cost = entry.find("cost")) link.cost = numberWithin(*cost, 0, 1e9);
  const auto isPricedOtherwise = [&](const DeclaredLink& other) {
    return other.name == link.name && other.type == link.type && other.agents == link.agents && other.cost != link.cost;
  };
  if (name && std::ranges::any_of(options.bake.edits.links, isPricedOtherwise)) {
    name->fail("an earlier link has this name and type, but another cost");
  }
  options.bake.edits.links.push_back(std::move(link));
}

EdgeEdit readEdit(const Value& entry, const Options& options) {
  entry.requireOnly({"type", "object", "from", "to", "within", "both-ways", "remove", "cost", "multiplier", "agents"});
  EdgeEdit edit{.objects = entry.patternsAt("object"),
                .bothWays = isOn(entry, "both-ways"),
                .remove = isOn(entry, "remove"),
                .agents = agentsOf(entry, options),
                .origin = entry.place() + "the edit"};
  if (const auto type = entry.find("type")) {
    edit.type = parseEdgeType(type->word());
    if (!edit.type) {
      type->fail(inQuotes(type->word()) + " is not a type of edge; a lift is a teleport, and a pad a jump");
    }
  }
  if (const auto from = entry.find("from")) edit.from = placeOf(*from);
  if (const auto to = entry.find("to")) edit.to = placeOf(*to);
  if (const auto within = entry.find("within")) edit.within = numberWithin(*within, 0, kWorldLimit);
  const auto cost = entry.find("cost");
  const auto multiplier = entry.find("multiplier");
  if (cost) edit.cost = numberWithin(*cost, 0, 1e9);
  if (multiplier) edit.multiplier = numberWithin(*multiplier, kLeastMultiplier, kMostMultiplier);
  if (!edit.type && edit.objects.empty() && !edit.from && !edit.to) {
    entry.fail("must say which edges, by type, object, from or to");
  }
  if (std::ranges::count(std::array{edit.remove, cost.has_value(), multiplier.has_value()}, true) != 1) {
    entry.fail("must have exactly one of remove = true, cost and multiplier");
  }
  return edit;
}

/// A point or a pattern, or a list of either.
std::vector<Place> placesOf(const Value& value) {
  const toml::array* list = value.node.as_array();
  if (list != nullptr && list->empty()) value.fail("is an empty list");
  if (list != nullptr && !list->front().is_number()) return concatenated(listOf(value.items(), placesOf));
  if (!value.node.is_string() || parsePoint(value.word())) return {value.point()};
  if (const auto fault = faultOfPattern(value.word())) {
    value.fail(inQuotes(value.word()) + " is not a pattern: " + *fault);
  }
  return {value.word()};
}

RouteRule readRoute(const Value& entry, std::size_t number, const Options& options) {
  entry.requireOnly({"name", "from", "to", "forbid", "without", "avoid", "radius", "max-length", "agents", "methods"});
  const auto name = entry.find("name");
  RouteRule rule{
      .origin = entry.place() + "the route " + inQuotes(name ? name->word() : "route_" + std::to_string(number)),
      .to = placesOf(entry.require("to", "\"flag\"")),
      .forbidden = isOn(entry, "forbid"),
      .without = entry.patternsAt("without"),
      .agents = agentsOf(entry, options)};
  if (const auto from = entry.find("from")) rule.from = placesOf(*from);
  if (const auto methods = entry.find("methods")) rule.methods = methods->words();
  if (const auto radius = entry.find("radius")) rule.radius = numberWithin(*radius, 0, 1000);
  if (const auto longest = entry.find("max-length")) {
    if (rule.forbidden) longest->fail("contradicts forbid = true");
    rule.maxLength = numberWithin(*longest, 0, 1e9);
  }
  if (const auto avoid = entry.find("avoid")) rule.avoided = edgeTypesIn(*avoid);
  return rule;
}

PropertyRule readObject(const Value& entry) {
  entry.requireOnly({"names", "properties"});
  static_cast<void>(entry.require("names", "[\"door_*\"]"));
  static_cast<void>(entry.require("properties", "{ open = true }"));
  return {entry.patternsAt("names"), entry.propertiesAt("properties"), entry.place() + "the object rule"};
}

}  // namespace

double numberWithin(const Value& value, double least, double most) {
  if (const auto fault = faultOf({.least = least, .most = most}, value.number())) value.fail(*fault);
  return value.number();
}

std::uint64_t wholeNumberWithin(const Value& value, double least, double most) {
  const double number = numberWithin(value, least, most);
  if (number != std::floor(number)) value.fail("must be a whole number");
  return static_cast<std::uint64_t>(number);
}

bool isOn(const Value& entry, std::string_view key, bool otherwise) {
  const auto value = entry.find(key);
  return value ? value->boolean() : otherwise;
}

std::vector<EdgeType> edgeTypesIn(const Value& list) {
  std::vector<EdgeType> types;
  for (const std::string& word : list.words()) {
    const auto type = parseEdgeType(word);
    if (!type) list.fail(inQuotes(word).append(" is not a type of edge"));
    types.push_back(*type);
  }
  return types;
}

bool readRuleList(const Value& list, Options& options) {
  constexpr std::array kLists{"waypoint", "area", "link", "edit", "object", "route"};
  if (std::ranges::find(kLists, list.key) == kLists.end()) return false;
  std::size_t number = 0;
  for (const Value& entry : list.tables()) {
    ++number;
    if (list.key == "waypoint") options.bake.markers.push_back(readWaypoint(entry, number));
    if (list.key == "area") options.bake.areas.push_back(readArea(entry, number));
    if (list.key == "link") readLink(entry, number, options);
    if (list.key == "edit") options.bake.edits.edges.push_back(readEdit(entry, options));
    if (list.key == "object") options.import.properties.push_back(readObject(entry));
    if (list.key == "route") options.routes.push_back(readRoute(entry, number, options));
  }
  return true;
}

}  // namespace navbake
