#include "formats/scene/tag_rules.h"

#include <fnmatch.h>

#include <algorithm>

#include "bake/core/text.h"

namespace navbake {
namespace {

enum class Kind : std::uint8_t { kSeparator, kUpper, kLower, kDigit };

Kind kindOf(char c) {
  if (c >= 'A' && c <= 'Z') return Kind::kUpper;
  if (c >= '0' && c <= '9') return Kind::kDigit;
  return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80 ? Kind::kLower : Kind::kSeparator;
}

/// A name in both of the forms that patterns are tried on.
struct Name {
  std::string plain;
  std::string words;

  /// Matching takes more than linear time, so only the start of a very long name counts.
  static constexpr std::size_t kLongest = 256;

  explicit Name(std::string_view name)
      : plain(lowerCase(name.substr(0, kLongest))), words(wordsOf(name.substr(0, kLongest))) {}

  [[nodiscard]] bool matches(const std::vector<std::string>& patterns) const {
    return !plain.empty() && std::ranges::any_of(patterns, [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), plain.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0 ||
             (words != plain && ::fnmatch(pattern.c_str(), words.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0);
    });
  }
};

Tag tagOf(const TagRules& rules, bool marker, const std::vector<Name>& names, const Name& material,
          const Properties& properties) {
  for (const auto& [key, value] : properties) {
    const Name property(std::string(key).append("=").append(value));
    for (const auto& [tag, rule] : rules) {
      if (isMarkerTag(tag) == marker && property.matches(rule.properties)) return tag;
    }
  }
  const auto anyName = [&](const std::vector<std::string>& patterns) {
    return std::ranges::any_of(names, [&](const Name& name) { return name.matches(patterns); });
  };
  for (const auto& [tag, rule] : rules) {
    if (isMarkerTag(tag) == marker && (anyName(rule.names) || material.matches(rule.materials)) &&
        !anyName(rule.except)) {
      return tag;
    }
  }
  return Tag::kNone;
}

/// The word alone, numbered, or followed by one of `endings`; also after Unreal's prefix for a static mesh.
TagRule ruleFor(const std::string& word, std::initializer_list<const char*> endings,
                std::initializer_list<const char*> solidThings) {
  TagRule rule{.materials = {word, word + "_[0-9]*"}, .properties = {"navbake=" + word, word + "=true", word + "=1"}};
  for (const std::string& stem : {word, "sm_" + word}) {
    rule.names.insert(rule.names.end(), {stem, stem + "_[0-9]*"});
    for (const char* ending : endings) rule.names.push_back((stem + "_").append(ending));
  }
  std::vector<std::string> things{"floor",  "ground", "ceiling", "stair",    "step",
                                  "pillar", "column", "landing", "platform", "bridge"};
  things.insert(things.end(), solidThings.begin(), solidThings.end());
  // Any of them as a whole word, anywhere in the name.
  rule.except = {"?(*_)@(" + joined(things, "|") + ")?(s|es)?(_*)"};
  return rule;
}

}  // namespace

TagRules defaultTagRules() {
  return {
      {Tag::kDoor,
       ruleFor("door", {"*"},
               {"frame", "wall", "way", "arch", "jamb", "lintel", "post", "sill", "threshold", "mat", "trim"})},
      {Tag::kLadder, ruleFor("ladder", {"*"}, {"cage", "shaft", "truck"})},
      {Tag::kRope, ruleFor("rope", {"*"}, {"fence", "rail", "railing", "barrier", "post", "coil"})},
      {Tag::kWater, ruleFor("water",
                            {"[a-z]", "plane*", "surface*", "volume*", "pool*", "pond*", "moat*", "lake*", "river*",
                             "sea", "sea_*", "ocean*", "deep*", "shallow*"},
                            {"tower", "tank", "pipe", "wheel", "mill", "wall", "bed", "rim", "edge"})},
      {Tag::kStart,
       {.names = {"start", "start_[0-9]*", "start_point*", "spawn", "spawn_[0-9]*", "spawn_point*", "player_start*",
                  "player_spawn*", "info_player_*"},
        .properties = {"navbake=start"}}},
      {Tag::kWaypoint,
       {.names = {"waypoint", "waypoint_*", "way_point", "way_point_*", "wp", "wp_*"},
        .properties = {"navbake=waypoint"}}},
      {Tag::kSite, {.names = {"site", "site_[0-9]*", "voronoi", "voronoi_*"}, .properties = {"navbake=site"}}},
  };
}

std::string wordsOf(std::string_view name) {
  std::string words;
  Kind before = Kind::kSeparator;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const Kind kind = kindOf(name[i]);
    const bool lowerNext = i + 1 < name.size() && kindOf(name[i + 1]) == Kind::kLower;
    const bool continues =
        (kind == before && (kind != Kind::kUpper || !lowerNext)) || (kind == Kind::kLower && before == Kind::kUpper);
    if (kind != Kind::kSeparator) {
      if (!continues && !words.empty()) words += '_';
      words += name[i];
    }
    before = kind;
  }
  return lowerCase(words);
}

void applyTagRules(const TagRules& rules, Sector& sector) {
  for (Object& object : sector.objects) {
    std::vector<Name> names{Name(object.name)};
    for (const std::string& alias : object.aliases) names.emplace_back(alias);
    object.tag = tagOf(rules, false, names, Name(object.material), object.properties);
  }
  for (Marker& marker : sector.markers) {
    marker.tag = tagOf(rules, true, {Name(marker.name)}, Name(""), marker.properties);
  }
}

}  // namespace navbake
