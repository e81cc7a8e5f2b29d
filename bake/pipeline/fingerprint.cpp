#include "bake/pipeline/fingerprint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

#include "bake/core/digest.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

class Hasher {
 public:
  Hasher() { XXH3_128bits_reset(&state_); }

  template <class... Numbers>
  void addNumbers(Numbers... numbers) {
    const std::array values{(static_cast<double>(numbers) + 0.0)...};  // adding zero turns -0 into 0
    XXH3_128bits_update(&state_, values.data(), sizeof values);
  }
  void add(Vec3 p) { addNumbers(p.x, p.y, p.z); }
  void add(std::string_view text) {
    addNumbers(text.size());
    XXH3_128bits_update(&state_, text.data(), text.size());
  }
  void add(const Properties& properties) {
    addNumbers(properties.size());
    for (const auto& [key, value] : properties) {
      add(key);
      add(value);
    }
  }

  void add(const Marker& marker) {
    add(marker.name);
    add(marker.position);
    add(marker.properties);
    add(nameOf(marker.tag));
  }

  void add(const std::vector<std::string>& words) {
    addNumbers(words.size());
    for (const std::string& word : words) add(std::string_view(word));
  }
  void add(const std::optional<double>& value) { addNumbers(value.has_value(), value.value_or(0)); }
  void addPlace(const std::optional<Place>& place) {
    addNumbers(place ? place->index() + 1 : 0);
    if (!place) return;
    if (const auto* point = std::get_if<Vec3>(&*place)) add(*point);
    if (const auto* name = std::get_if<std::string>(&*place)) add(std::string_view(*name));
  }

  void add(const AgentProfile& agent) {
    add(agent.name);
    for (const AgentField& field : agentFields()) {
      if (!field.isSet(agent)) continue;
      // Its place does not tell which it is, since others may be left out.
      if (!field.isSet(AgentProfile{})) add(field.name);
      addNumbers(agent.*field.member);
    }
    for (const AgentAbility& ability : agentAbilities()) addNumbers(agent.*ability.member);
  }
  void add(const AreaRule& rule) {
    add(rule.name);
    for (const Patterns& patterns : {rule.materials, rule.objects, rule.volumes}) add(patterns);
    if (rule.box) add(rule.box->lo);
    if (rule.box) add(rule.box->hi);
    add(rule.cost);
    addNumbers(rule.exclude, rule.links);
  }
  void add(const DeclaredLink& link) {
    addNumbers(link.type, link.bothWays);
    add(std::vector{link.kind, link.name});
    for (const Place& place : {link.from, link.to}) addPlace(place);
    add(link.apex);
    add(link.cost);
    add(link.properties);
    add(link.agents);
  }
  void add(const EdgeEdit& edit) {
    addNumbers(edit.type.has_value(), edit.type.value_or(EdgeType::kWalk), edit.within, edit.bothWays, edit.remove,
               edit.multiplier);
    add(edit.objects);
    addPlace(edit.from);
    addPlace(edit.to);
    add(edit.cost);
    add(edit.agents);
  }

  std::string digits() {
    const auto [low, high] = XXH3_128bits_digest(&state_);
    return digitsOf(high, low);
  }

 private:
  XXH3_state_t state_{};
};

}  // namespace

std::string hashOfScene(const Scene& scene) {
  if (!scene.hashAsRead.empty()) return scene.hashAsRead;
  Hasher hasher;
  hasher.addNumbers(scene.frame.up, scene.frame.unitsPerMetre);
  for (const Sector& sector : scene.sectors) {
    hasher.add(sector.name);
    hasher.addNumbers(sector.triangles.size(), sector.objects.size(), sector.markers.size());
    for (const auto& [a, b, c, object, place] : sector.triangles) {
      hasher.addNumbers(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, object);
    }
    for (const Object& object : sector.objects) {
      hasher.add(object.name);
      hasher.add(object.material);
      hasher.add(object.properties);
      hasher.add(nameOf(object.tag));
    }
    for (const Marker& marker : sector.markers) hasher.add(marker);
    for (const Portal& portal : sector.portals) {
      hasher.add(std::vector{portal.name, portal.target});
      hasher.addNumbers(portal.mirror, portal.corners.size());
      for (const Vec3 corner : portal.corners) hasher.add(corner);
      const Transform warp = portal.warp.value_or(Transform{});
      for (const Vec3 row : {warp.rows[0], warp.rows[1], warp.rows[2], warp.shift}) hasher.add(row);
    }
    if (sector.subsectors.empty()) continue;
    hasher.add(sector.subsectors);
    for (const Object& object : sector.objects) hasher.addNumbers(object.subsector);
  }
  return hasher.digits();
}

Properties digestsOf(const Scene& scene) {
  Properties digests{{"level", hashOfScene(scene)}};
  if (!scene.guesses.empty()) digests["guesses"] = scene.guesses;
  Hasher aliases;
  const std::string none = aliases.digits();
  for (const Sector& sector : scene.sectors) {
    for (std::size_t i = 0; i < sector.objects.size(); ++i) {
      if (sector.objects[i].aliases.empty()) continue;
      aliases.add(sector.name);
      aliases.addNumbers(i);
      aliases.add(sector.objects[i].aliases);
    }
  }
  if (aliases.digits() != none) digests["aliases"] = aliases.digits();
  return digests;
}

std::string hashOfTileSettings(const BakeSettings& settings, const AgentProfile& agent, const Frame& frame) {
  Hasher hasher;
  hasher.add(agent);
  hasher.addNumbers(frame.up, frame.unitsPerMetre, settings.links, settings.thinning.ratio, settings.thinning.saving,
                    settings.linkSpacing, settings.thinning.leastMargin);
  for (const auto& [key, value] : settings.pluginSettings) {
    hasher.add(key);
    hasher.addNumbers(value);
  }
  return hasher.digits();
}

std::string hashOfSettings(const BakeSettings& settings) {
  Hasher hasher;
  hasher.add(hashOfTileSettings(settings, settings.agent, kWorkingFrame));
  for (const AgentProfile& agent : settings.agents) hasher.add(agent);
  hasher.add(settings.methods);
  hasher.add(inputsOf({}, settings));
  return hasher.digits();
}

Properties inputsOf(Properties levelDigests, const BakeSettings& settings) {
  Properties inputs = std::move(levelDigests);
  const auto addPoint = [&](const char* name, Vec3 p) {
    std::string& list = inputs[name];
    list += (list.empty() ? "" : " ") + formatExact(p.x) + "," + formatExact(p.y) + "," + formatExact(p.z);
  };
  for (const Vec3 start : settings.starts) addPoint("start", start);
  if (!settings.links) inputs["links"] = "false";
  Hasher tables;
  const std::string none = tables.digits();
  for (const AreaRule& rule : settings.areas) tables.add(rule);
  for (const DeclaredLink& link : settings.edits.links) tables.add(link);
  for (const EdgeEdit& edit : settings.edits.edges) tables.add(edit);
  for (const Marker& marker : settings.markers) {
    if (marker.tag == Tag::kSite) {
      addPoint("site", marker.position);
    } else {
      tables.add(marker);
    }
  }
  if (tables.digits() != none) inputs["tables"] = tables.digits();
  return inputs;
}

BakeSettings recordedSettingsOf(const Graph& graph) {
  BakeSettings settings;
  settings.agent = graph.agent;
  settings.methods = {graph.method};
  settings.links = !graph.inputs.contains("links");
  const auto pointsOf = [&](const char* name) {
    std::vector<Vec3> points;
    const std::string list = propertyOf(graph.inputs, name).value_or("");
    for (const std::string_view word : splitAt(list)) points.push_back(parsePoint(word).value_or(Vec3{}));
    return points;
  };
  settings.starts = pointsOf("start");
  for (const Vec3 site : pointsOf("site")) settings.markers.push_back({.position = site, .tag = Tag::kSite});
  for (const auto& [key, text] : graph.settings) {
    const double value = parseNumber(text).value_or(parseSwitch(text).value_or(false) ? 1 : 0);
    for (const auto& [name, setting] : linkSettingsOf(settings)) {
      if (key == name) *setting = value;
    }
    if (key.find('.') != std::string::npos) settings.pluginSettings[key] = value;
  }
  return settings;
}

std::string hashOfInputs(const Graph& graph) {
  Hasher hasher;
  hasher.add(graph.method);
  hasher.add(graph.agent);
  hasher.add(graph.settings);
  hasher.add(graph.inputs);
  return hasher.digits();
}

}  // namespace navbake
