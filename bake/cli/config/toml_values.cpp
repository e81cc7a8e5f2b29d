#include "bake/cli/config/toml_values.h"

#include <algorithm>

#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake {
namespace {

std::string placeOf(const std::string& source, const toml::source_region& region) {
  return source + ":" + std::to_string(region.begin.line) + ": ";
}

/// The last character of the string that begins at `start`, or of the text if it is never closed.
std::size_t endOfString(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool manyLines = text.substr(start, 3) == std::string(3, quote);
  const std::string closing(manyLines ? 3 : 1, quote);
  for (std::size_t i = start + closing.size(); i < text.size(); ++i) {
    if (text[i] == '\\' && quote == '"') {
      ++i;
    } else if (text.substr(i).starts_with(closing)) {
      // Quotes may stand just inside the three that close it.
      return manyLines ? std::min(text.find_first_not_of(quote, i), text.size()) - 1 : i;
    }
  }
  return text.size() - 1;
}

/// toml++ recurses once for each part of a dotted key, with no limit.
void requireShallowKeys(std::string_view text, const std::string& source) {
  constexpr int kMostParts = 256;
  int dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"' || text[i] == '\'') i = endOfString(text, i);
    if (text[i] == '#') i = std::min(text.find('\n', i), text.size() - 1);
    if (text[i] == '\n' || text[i] == ',' || text[i] == '=') dots = 0;
    if (text[i] == '.' && ++dots > kMostParts) {
      throw InputError(source + ":" + std::to_string(lineAt(text, i)) + ": a key is nested more than 256 deep");
    }
  }
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& source) {
  requireShallowKeys(text, source);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(placeOf(source, error.source()) + "not valid TOML: " + std::string(error.description()));
  }
}

std::string Value::place() const { return placeOf(source, node.source()); }

void Value::fail(const std::string& cause) const { throw InputError(place() + key + ": " + cause); }

void Value::failUnknown(std::span<const std::string> knownKeys) const {
  throw InputError(place() + "unknown key " + inQuotes(key) + suggestion(key, knownKeys));
}

double Value::number() const {
  const auto value = node.is_number() ? node.value<double>() : std::nullopt;
  if (!value || !std::isfinite(*value)) fail("must be a finite number, without quotes");
  return *value;
}

bool Value::boolean() const {
  if (node.is_array_of_tables() && key == "links") fail("a list of links is written [[link]], with no s");
  if (!node.is_boolean()) fail("must be true or false, without quotes");
  return node.as_boolean()->get();
}

std::string Value::word() const {
  if (!node.is_string()) fail("must be text in quotes");
  return node.as_string()->get();
}

Vec3 Value::point() const {
  auto parsed = node.is_string() ? parsePoint(word()) : std::nullopt;
  if (const toml::array* list = node.as_array(); list != nullptr && list->size() == 3) {
    const auto at = [&](std::size_t i) { return Value{(*list)[i], key, source}.number(); };
    parsed = {at(0), at(1), at(2)};
  }
  if (!parsed) fail("a point must be three numbers, as [X, Y, Z]");
  if (length(*parsed) > 1e12) fail("is too far from the origin");
  return *parsed;
}

std::vector<Vec3> Value::points() const {
  const toml::array* list = node.as_array();
  if (list == nullptr || (!list->empty() && list->front().is_number())) return {point()};
  return listOf(items(), &Value::point);
}

std::string Value::text() const {
  if (node.is_boolean()) return boolean() ? "true" : "false";
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_number()) return formatExact(number());
  if (node.is_array()) return joined(listOf(items(), &Value::text), ",");
  if (!node.is_string()) fail("must be text, a number, true, false or a list of those");
  return word();
}

std::vector<Value> Value::items() const {
  if (!node.is_array()) return {*this};
  return listOf(*node.as_array(), [&](const toml::node& item) { return Value{item, key, source}; });
}

std::vector<Value> Value::tables() const {
  if (!node.is_array()) fail("must be a list of tables, each begun by the line [[" + key + "]]");
  return items();
}

const toml::table& Value::table() const {
  if (node.is_array_of_tables() && key == "waypoints") fail("a list of points is written [[waypoint]], with no s");
  if (!node.is_table()) fail("must be a table, begun by the line [" + key + "]");
  return *node.as_table();
}

std::vector<Value> Value::entries() const {
  std::vector<Value> all;
  for (const auto& [name, entry] : table()) all.push_back({entry, key + "." + std::string(name.str()), source});
  return all;
}

std::optional<Value> Value::find(std::string_view name) const {
  const toml::node* entry = table().get(name);
  if (entry == nullptr) return std::nullopt;
  return Value{*entry, key + "." + std::string(name), source};
}

Value Value::require(std::string_view name, const std::string& example) const {
  const auto value = find(name);
  if (!value) fail("needs a " + std::string(name) + ", as " + std::string(name) + " = " + example);
  return *value;
}

Patterns Value::patternsAt(std::string_view name) const {
  const auto list = find(name);
  if (!list) return {};
  for (const std::string& pattern : list->words()) {
    if (const auto fault = faultOfPattern(pattern)) list->fail(inQuotes(pattern) + " is not a pattern: " + *fault);
  }
  return list->words();
}

Properties Value::propertiesAt(std::string_view name) const {
  Properties properties;
  if (const auto list = find(name)) {
    for (const Value& value : list->entries()) properties[value.key.substr(list->key.size() + 1)] = value.text();
  }
  return properties;
}

void Value::requireOnly(std::initializer_list<std::string_view> names) const {
  const auto keys = listOf(names, [&](std::string_view name) { return key + "." + std::string(name); });
  for (const Value& entry : entries()) {
    if (std::ranges::find(keys, entry.key) == keys.end()) entry.failUnknown(keys);
  }
}

}  // namespace navbake
