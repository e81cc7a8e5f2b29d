#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/core/pattern.h"
#include "bake/model/scene.h"

namespace navbake {

/// Shell patterns (`*`, `?`, `[0-9]`, `@(a|b)`, `?(a)`), blind to case. A name is tried as it is and as its words
/// joined by underscores, so `sm_door_*` matches `SM_Door.02` and `SMDoor02`.
struct TagRule {
  std::vector<std::string> names;
  std::vector<std::string> materials;
  /// Names that are never tagged by name or material.
  std::vector<std::string> except;
  /// Matched against "key=value" for each property. A match counts whatever the name.
  std::vector<std::string> properties;
  /// These two only give a hint, which the object's shape must confirm.
  std::vector<std::string> maybeNames;
  std::vector<std::string> maybeMaterials;

  friend bool operator==(const TagRule&, const TagRule&) = default;
};

using TagRules = std::map<Tag, TagRule>;

/// Whether a hint at this tag can be confirmed.
constexpr bool hasTellingShape(Tag tag) { return tag == Tag::kDoor || tag >= Tag::kLod; }

/// Narrow on purpose: a wall that is taken for a door stops nobody.
TagRules defaultTagRules();

/// For a level whose reader gives tags. There, a wall's texture may well be called "door".
TagRules lessUsualNames(TagRules rules);

/// Properties for objects and markers by name, as if the level file had given them.
struct PropertyRule {
  Patterns names;
  Properties properties;
  std::string origin;  ///< where it was declared, for messages
};

bool matchesAny(const PropertyRule& rule, const Sector& sector);

/// Later rules win, and all win over the file.
void applyPropertyRules(std::span<const PropertyRule> rules, Sector& sector);

/// Sets the tag of every object and marker that a rule matches, and the hint of each solid object. Properties are tried
/// before names and materials.
void applyTagRules(const TagRules& rules, Sector& sector);

}  // namespace navbake
