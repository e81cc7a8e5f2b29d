// Typed access to TOML, private to the config reader. Every failure is an InputError with the file, line and key.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/core/error.h"
#include "bake/core/vec.h"

namespace navbake {

toml::table parseToml(std::string_view text, const std::string& source);

struct Value {
  const toml::node& node;
  std::string key;  ///< with its tables: "agent.radius"
  const std::string& source;

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void failUnknown(std::span<const std::string> knownKeys) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string word() const;
  /// One string, or a list of them.
  [[nodiscard]] std::vector<std::string> words() const;
  /// [X, Y, Z] or "X,Y,Z".
  [[nodiscard]] Vec3 point() const;
  /// One point, or a list of them.
  [[nodiscard]] std::vector<Vec3> points() const;

  [[nodiscard]] const toml::table& table() const;
  /// Of a table.
  [[nodiscard]] std::vector<Value> entries() const;
  [[nodiscard]] std::optional<Value> find(std::string_view name) const;
  void requireOnly(std::initializer_list<std::string_view> names) const;
};

}  // namespace navbake
