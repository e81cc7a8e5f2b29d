#include "bake/cli/config/check_tables.h"

#include "bake/cli/config/rule_lists.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

/// A point or a pattern, or a list of either.
std::vector<Place> placesOf(const Value& value) {
  const toml::array* list = value.node.as_array();
  if (list != nullptr && list->empty()) value.fail("is an empty list");
  std::vector<Place> places;
  if (list != nullptr && !list->front().is_number()) {
    for (const toml::node& item : *list) {
      for (Place& place : placesOf({item, value.key, value.source})) places.push_back(std::move(place));
    }
  } else if (!value.node.is_string() || parsePoint(value.word())) {
    places.emplace_back(value.point());
  } else if (const auto fault = faultOfPattern(value.word())) {
    value.fail(inQuotes(value.word()) + " is not a pattern: " + *fault);
  } else {
    places.emplace_back(value.word());
  }
  return places;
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

void readLimit(const Value& value, const std::string& table, Thresholds& thresholds) {
  std::vector<std::string> keys{"compare.queries", "compare.seed"};
  keys.reserve(keys.size() + kGates.size());
  for (const Gate& gate : kGates) keys.push_back(table + "." + std::string(gate.key));
  if (std::ranges::find(keys, value.key) == keys.end()) value.failUnknown(keys);
  const bool off = value.node.is_boolean() && !value.boolean();
  thresholds.limits[value.key.substr(value.key.find('.') + 1)] =
      off ? std::nullopt : std::optional(numberWithin(value, 0, 1e15));
}

}  // namespace

std::vector<RouteRule> readRoutes(const Value& list, const Options& options) {
  std::vector<RouteRule> rules;
  for (const Value& entry : list.tables()) rules.push_back(readRoute(entry, rules.size() + 1, options));
  return rules;
}

Thresholds readThresholds(const Value& table) {
  Thresholds thresholds;
  for (const Value& value : table.entries()) {
    if (value.key == "compare.queries") {
      thresholds.queries = static_cast<std::size_t>(numberWithin(value, 1, 100000));
    } else if (value.key == "compare.seed") {
      thresholds.seed = static_cast<std::uint64_t>(numberWithin(value, 0, 1e15));
    } else if (value.node.is_table()) {
      for (const Value& own : value.entries()) readLimit(own, value.key, thresholds);
    } else {
      readLimit(value, table.key, thresholds);
    }
  }
  return thresholds;
}

}  // namespace navbake
