// Typed access to TOML, private to the config reader. Every failure is an InputError with the file, line and key.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/pattern.h"
#include "bake/model/scene.h"

namespace navbake {

toml::table parseToml(std::string_view text, const std::string& source);

struct Value {
  const toml::node& node;
  std::string key;  ///< with its tables: "agent.radius"
  const std::string& source;

  /// "bake.toml:12: "
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void failUnknown(std::span<const std::string> knownKeys) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string word() const;
  /// One string, or a list of them.
  [[nodiscard]] std::vector<std::string> words() const { return listOf(items(), &Value::word); }
  /// [X, Y, Z] or "X,Y,Z".
  [[nodiscard]] Vec3 point() const;
  /// One point, or a list of them.
  [[nodiscard]] std::vector<Vec3> points() const;

  /// A number, a switch, text or a list of those, as the text of a property.
  [[nodiscard]] std::string text() const;

  /// The items of a list. Anything else is its own one item.
  [[nodiscard]] std::vector<Value> items() const;
  /// Of a list of tables.
  [[nodiscard]] std::vector<Value> tables() const;
  [[nodiscard]] const toml::table& table() const;
  /// Of a table.
  [[nodiscard]] std::vector<Value> entries() const;
  [[nodiscard]] std::optional<Value> find(std::string_view name) const;
  /// `example` is a value to suggest if it is missing.
  [[nodiscard]] Value require(std::string_view name, const std::string& example) const;
  /// None if the key is missing.
  [[nodiscard]] Patterns patternsAt(std::string_view name) const;
  [[nodiscard]] Properties propertiesAt(std::string_view name) const;
  void requireOnly(std::initializer_list<std::string_view> names) const;
};

}  // namespace navbake
