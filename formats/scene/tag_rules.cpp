#include "formats/scene/tag_rules.h"

#include <algorithm>

#include "bake/core/text.h"
#include "formats/scene/engine_names.h"

namespace navbake {
namespace {

using Name = MatchableName;

/// Each also without its namespace.
std::vector<Name> namesOf(const std::string& name, std::vector<std::string> all = {}) {
  all.push_back(name);
  std::vector<Name> names;
  for (const std::string& each : all) {
    names.emplace_back(each);
    if (each.find(':') != std::string::npos) names.emplace_back(withoutNamespace(each));
  }
  return names;
}

bool anyMatches(const std::vector<Name>& names, const Patterns& patterns) {
  return std::ranges::any_of(names, [&](const Name& name) { return name.matches(patterns); });
}

Tag tagOf(const TagRules& rules, bool marker, const std::vector<Name>& names, const Name& material,
          const Properties& properties) {
  for (const auto& [key, value] : properties) {
    const Name property(std::string(key).append("=").append(value));
    for (const auto& [tag, rule] : rules) {
      if (isMarkerTag(tag) == marker && property.matches(rule.properties)) return tag;
    }
  }
  for (const auto& [tag, rule] : rules) {
    if (isMarkerTag(tag) == marker && (anyMatches(names, rule.names) || material.matches(rule.materials)) &&
        !anyMatches(names, rule.except)) {
      return tag;
    }
  }
  return Tag::kNone;
}

void giveHints(const TagRules& rules, const std::vector<Name>& names, const Name& material, Object& object) {
  // A door's parts and a level of detail's go by any names. The panels of a wall that has a door do not count.
  const auto anyParent = [&](Tag tag, const TagRule& rule) {
    const auto hints = [&](const std::string& text) {
      const Name name(withoutNamespace(text));
      return name.matches(rule.maybeNames) && !name.matches(rule.except) && !anyMatches(names, rule.except);
    };
    return (tag == Tag::kDoor || tag == Tag::kLod) && std::ranges::any_of(object.parents, hints);
  };
  // The last wins, since a decal may well be named after the door that it is on.
  for (const auto& [tag, rule] : rules) {
    // A door's exceptions are there because a name alone is unsure, and its shape is not.
    if ((!anyMatches(names, rule.maybeNames) && !material.matches(rule.maybeMaterials) && !anyParent(tag, rule)) ||
        (tag != Tag::kDoor && anyMatches(names, rule.except))) {
      continue;
    }
    if (tag == Tag::kLod) {
      object.ranked = true;
    } else {
      object.hint = tag;
    }
  }
}

/// Any of them as a whole word, anywhere in a name.
Patterns wordsAmong(const std::vector<std::string>& words) {
  return {"?(*_)@(" + joined(words, "|") + ")?(s|es)?(_*)"};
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
  rule.except = wordsAmong(things);
  return rule;
}

/// For an invisible volume, whose name says what it is in full.
TagRule ruleForVolume(const std::string& tag, const std::string& stem) {
  return {.names = {stem, stem + "_*"}, .materials = {stem, stem + "_*"}, .properties = {"navbake=" + tag}};
}

}  // namespace

TagRules defaultTagRules() {
  TagRule door = ruleFor("door", {"*"},
                         {"frame", "wall", "way", "arch", "jamb", "lintel", "post", "sill", "threshold", "mat", "trim",
                          "surround", "casing", "architrave", "module", "facade", "opening", "hole", "cutout"});
  door.maybeNames = door.maybeMaterials = wordsAmong({"door"});
  const Patterns plants = wordsAmong({"*grass*", "foliage", "vegetation", "plant", "weed", "fern", "?(wild|sun)flower",
                                      "reed", "tuft", "wheat", "clover"});
  const std::string dome = "?(*_)sky?(_)@(dome|box|sphere|ball)?(_*)";
  TagRule water = ruleFor("water",
                          {"[a-z]", "plane*", "surface*", "volume*", "pool*", "pond*", "moat*", "lake*", "river*",
                           "sea", "sea_*", "ocean*", "deep*", "shallow*"},
                          {"tower", "tank", "pipe", "wheel", "mill", "wall", "bed", "rim", "edge"});
  // With only the prefixes of kits, since a frozen lake and a path by the river are walked on.
  water.maybeNames = water.maybeMaterials = {
      "*(@(sm|bp|m|mi|mat|env|fx|sea)_)@(water|ocean|lake|river|pond)?(_water)"
      "?(_@(plane|surface|mat|material|inst))*(_+([0-9]))"};
  return {
      {Tag::kDoor, door},
      {Tag::kLod,
       {.properties = {"navbake=lod"},
        .maybeNames = {"?(*_)lod_[0-9]*", "*_lod", "*_@(billboard|impost[eo]r)?(_[0-9]*)"}}},
      {Tag::kFoliage,
       {.except =
            wordsAmong({"fence", "wall",    "hedge", "cliff", "rock",    "stair", "step",    "block",  "power",
                        "rail",  "railing", "gate",  "grate", "grille",  "bar",   "trellis", "screen", "partition",
                        "panel", "window",  "door",  "pot",   "planter", "vase",  "basket",  "shop",   "stall"}),
        .properties = {"navbake=foliage"},
        .maybeNames = plants,
        .maybeMaterials = plants}},
      {Tag::kDecal,
       {.except = {"*_@(with|without|no)_decal?(s)?(_*)",
                   // A wall's or a floor's material may only have decals painted on.
                   "!(*decal*|!(?(*_)@(wall|floor|road|fence|railing|catwalk)?(_*)))"},
        .properties = {"navbake=decal"},
        .maybeNames = wordsAmong({"decal"}),
        .maybeMaterials = {"?(m_|mi_|mat_)decal?(s)?(_*)",
                           "!(*_@(with|without|no))_decal?(s)*(_@([a-z]|+([0-9])|inst|mat))"}}},
      {Tag::kSky,
       {.properties = {"navbake=sky"},
        .maybeNames = {"?(sm_|bp_)sky?(_[0-9]*)", dome},
        .maybeMaterials = {"?(m_|mi_|mat_)sky?(_[0-9]*)", dome}}},
      {Tag::kLadder, ruleFor("ladder", {"*"}, {"cage", "shaft", "truck"})},
      {Tag::kRope, ruleFor("rope", {"*"}, {"fence", "rail", "railing", "barrier", "post", "coil"})},
      {Tag::kWater, water},
      {Tag::kStart,
       {.names = {"start", "start_[0-9]*", "start_point*", "spawn", "spawn_[0-9]*", "spawn_point*", "player_start*",
                  "player_spawn*", "info_player_*"},
        .properties = {"navbake=start"}}},
      {Tag::kWaypoint,
       {.names = {"waypoint", "waypoint_*", "way_point", "way_point_*", "wp", "wp_*"},
        .properties = {"navbake=waypoint"}}},
      {Tag::kSite, {.names = {"site", "site_[0-9]*", "voronoi", "voronoi_*"}, .properties = {"navbake=site"}}},
      {Tag::kMovable, {.names = {"?(sm_)@(movable|pushable|sliding_wall)?(_*)"}, .properties = {"navbake=movable"}}},
      {Tag::kJump, ruleForVolume("jump", "@(nav_jump|jump_volume)")},
      {Tag::kNoLinks, ruleForVolume("no[-_]links", "?(nav_)no_links")},
      {Tag::kExclude, ruleForVolume("exclude", "@(nav_exclude|no_nav)")},
      {Tag::kArea, ruleForVolume("area", "nav_area")},
      {Tag::kSector, ruleForVolume("sector", "nav_sector")},
      {Tag::kTrigger, ruleForVolume("trigger", "nav_trigger")},
      {Tag::kGlass,
       {.names = {"?(*_)@(glass|pane|windowpane|glazing)?(_*)"},
        .materials = {"?(*_)glass?(_*)"},
        .except = {"?(*_)@(frame|frosted|stained|opaque)?(_*)"},
        .properties = {"navbake=glass", "glass=true", "glass=1"}}},
  };
}

TagRules lessUsualNames(TagRules rules) {
  for (const auto& [tag, usual] : defaultTagRules()) {
    TagRule& rule = rules[tag];
    if (rule.properties != usual.properties) continue;  // the user's own
    for (const auto list : {&TagRule::names, &TagRule::materials, &TagRule::maybeNames, &TagRule::maybeMaterials}) {
      const Patterns& own = usual.*list;
      std::erase_if(rule.*list,
                    [&](const std::string& pattern) { return std::ranges::find(own, pattern) != own.end(); });
    }
  }
  return rules;
}

bool matchesAny(const PropertyRule& rule, const Sector& sector) {
  return std::ranges::any_of(sector.objects, [&](const Object& object) { return isNamed(object, rule.names); }) ||
         std::ranges::any_of(sector.markers,
                             [&](const Marker& marker) { return Name(marker.name).matches(rule.names); });
}

void applyPropertyRules(std::span<const PropertyRule> rules, Sector& sector) {
  for (const PropertyRule& rule : rules) {
    const auto apply = [&](Properties& properties) {
      for (const auto& [key, value] : rule.properties) properties[key] = value;
    };
    for (Object& object : sector.objects) {
      if (isNamed(object, rule.names)) apply(object.properties);
    }
    for (Marker& marker : sector.markers) {
      if (Name(marker.name).matches(rule.names)) apply(marker.properties);
    }
  }
}

void applyTagRules(const TagRules& rules, Sector& sector) {
  for (Object& object : sector.objects) {
    const std::vector<Name> names = namesOf(object.name, object.aliases);
    const Name material(withoutNamespace(object.material));
    if (const Tag tag = tagOf(rules, false, names, material, object.properties); tag != Tag::kNone) object.tag = tag;
    const auto has = [&](const char* key) { return propertyOf(object.properties, key).has_value(); };
    if (object.role == Role::kTrigger && (has("teleport-to") || has("pad-to") || has("pad-apex"))) {
      object.tag = Tag::kTrigger;
    }
    if (object.blocks()) giveHints(rules, names, material, object);
  }
  for (Marker& marker : sector.markers) {
    // A world's starts are starts, and its nodes waypoints unless a rule says otherwise.
    const Tag tag = tagOf(rules, true, namesOf(marker.name), Name(""), marker.properties);
    if (tag != Tag::kNone && marker.tag != Tag::kStart) marker.tag = tag;
  }
}

}  // namespace navbake
