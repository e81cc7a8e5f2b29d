// Shell patterns (`*`, `?`, `[0-9]`, `@(a|b)`, `?(a)`) on the names that designers give, blind to case.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/glob.h"

namespace navbake {

using Patterns = std::vector<std::string>;

/// "SM_DoorFrame.02" becomes "sm_door_frame_02".
std::string wordsOf(std::string_view name);

/// A name in both forms that patterns are tried on: as it is, and as its words. So `sm_door_*` matches `SM_Door.02`.
class MatchableName {
 public:
  explicit MatchableName(std::string_view name);

  /// An empty name matches nothing.
  [[nodiscard]] bool matches(const Patterns& patterns) const;

 private:
  std::string plain_;
  std::string words_;
};

/// Whether the name of an object, or one of its aliases, matches.
template <class Named>
bool isNamed(const Named& object, const Patterns& patterns) {
  const auto matches = [&](const std::string& name) { return MatchableName(name).matches(patterns); };
  return !patterns.empty() && (matches(object.name) || std::ranges::any_of(object.aliases, matches));
}

}  // namespace navbake
