#include "formats/config/toml_values.h"

#include <algorithm>

#include "bake/core/text.h"
#include "formats/file/read_file.h"

namespace navbake {
namespace {

std::string placeOf(const std::string& source, const toml::source_region& region) {
  return source + ":" + std::to_string(region.begin.line) + ": ";
}

/// toml++ recurses once for each part of a dotted key, with no limit.
void requireShallowKeys(std::string_view text, const std::string& source) {
  constexpr int kMostParts = 256;
  int dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || text[i] == '#') i = std::min(text.find('\n', i), text.size() - 1);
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

void Value::fail(const std::string& cause) const {
  throw InputError(placeOf(source, node.source()) + key + ": " + cause);
}

void Value::failUnknown(std::span<const std::string> knownKeys) const {
  throw InputError(placeOf(source, node.source()) + "unknown key " + inQuotes(key) + suggestion(key, knownKeys));
}

double Value::number() const {
  const auto value = node.is_number() ? node.value<double>() : std::nullopt;
  if (!value || !std::isfinite(*value)) fail("must be a finite number, without quotes");
  return *value;
}

bool Value::boolean() const {
  if (!node.is_boolean()) fail("must be true or false, without quotes");
  return node.as_boolean()->get();
}

std::string Value::word() const {
  if (!node.is_string()) fail("must be text in quotes");
  return node.as_string()->get();
}

std::vector<std::string> Value::words() const {
  if (!node.is_array()) return {word()};
  std::vector<std::string> all;
  for (const toml::node& item : *node.as_array()) all.push_back(Value{item, key, source}.word());
  return all;
}

Vec3 Value::point() const {
  if (const toml::array* list = node.as_array(); list != nullptr && list->size() == 3) {
    const auto at = [&](std::size_t i) { return Value{(*list)[i], key, source}.number(); };
    return {at(0), at(1), at(2)};
  }
  const auto parsed = node.is_string() ? parsePoint(word()) : std::nullopt;
  if (!parsed) fail("a point must be three numbers, as [X, Y, Z]");
  return *parsed;
}

std::vector<Vec3> Value::points() const {
  const toml::array* list = node.as_array();
  if (list == nullptr || (!list->empty() && list->front().is_number())) return {point()};
  std::vector<Vec3> all;
  for (const toml::node& item : *list) all.push_back(Value{item, key, source}.point());
  return all;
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

void Value::requireOnly(std::initializer_list<std::string_view> names) const {
  std::vector<std::string> keys;
  for (const std::string_view name : names) keys.push_back(key + "." + std::string(name));
  for (const Value& entry : entries()) {
    if (std::ranges::find(keys, entry.key) == keys.end()) entry.failUnknown(keys);
  }
}

}  // namespace navbake
