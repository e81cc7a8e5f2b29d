#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "bake/links/scout.h"
#include "bake/model/agent.h"
#include "bake/model/scene.h"
#include "bake/pipeline/edits.h"
#include "bake/surface/tiles.h"

namespace navbake {

inline constexpr double kLinkSpacing = 1;

/// All that decides a graph, besides the level.
struct BakeSettings {
  AgentProfile agent;
  std::vector<std::string> methods{"polygon"};
  std::vector<Vec3> starts;     ///< in the level file's axes and units
  std::vector<Marker> markers;  ///< waypoints and sites besides the level's own; in its axes and units too
  bool links = true;
  std::map<std::string, double> pluginSettings;  ///< by "plugin.setting"; those left out keep their standard values
  std::vector<AgentProfile> agents;              ///< if there are any, each is baked in place of `agent`
  std::vector<AreaRule> areas;
  Edits edits;
  Thinning thinning;
  double linkSpacing = kLinkSpacing;  ///< between the places that links are looked for from, in metres
  TileLimits tileLimits;
  std::string flags;  ///< which of these came from flags and not the config; it is only recorded
};

/// The agents that are baked for.
inline std::span<const AgentProfile> agentsOf(const BakeSettings& settings) {
  return settings.agents.empty() ? std::span(&settings.agent, 1) : std::span(settings.agents);
}

/// The names of the numbers that decide which links are kept, and where each is in some BakeSettings.
auto linkSettingsOf(auto& settings) {
  return std::array{
      std::pair("link-ratio", &settings.thinning.ratio), std::pair("link-saving", &settings.thinning.saving),
      std::pair("link-spacing", &settings.linkSpacing), std::pair("min-margin", &settings.thinning.leastMargin)};
}

}  // namespace navbake
