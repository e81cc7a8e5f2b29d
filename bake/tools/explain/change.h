// What a user could change to open a route.
#pragma once

#include <map>
#include <set>

#include "bake/pipeline/settings.h"

namespace navbake {

struct Change {
  std::map<std::string, double> numbers;  ///< of the agent, by their flags' names
  std::set<std::string> switches;         ///< to turn on: abilities, and "links"
  std::set<std::string> tables;           ///< to take out of the config: "area" or "edit"
  std::set<std::string> objects;          ///< to take out of the level, as `--exclude` selects them
  std::string otherFlags;                 ///< that the trials have anyway

  /// Of two values for one number, the one that is further from the agent's own stays.
  void add(const Change& other, const AgentProfile& agent);
  /// All but the objects.
  [[nodiscard]] BakeSettings appliedTo(BakeSettings settings) const;
  /// As the user would make it. It begins with "--" only if it is all flags.
  [[nodiscard]] std::string text() const;
};

/// The object must have a name or a material.
Change removalOf(const Object& object);
/// A flag such as "--exclude" with the word that selects an object, or nothing if no word does.
std::string flagFor(const std::string& flag, const Object& object);
bool isRemoved(const Object& object, const Change& change);

}  // namespace navbake
