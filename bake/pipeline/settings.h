#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/model/agent.h"
#include "bake/model/scene.h"

namespace navbake {

/// All that decides a graph, besides the level.
struct BakeSettings {
  AgentProfile agent;
  std::vector<std::string> methods{"polygon"};
  std::vector<Vec3> starts;     ///< in the level file's axes and units
  std::vector<Marker> markers;  ///< waypoints and sites besides the level's own; in its axes and units too
  bool links = true;
  std::map<std::string, double> pluginSettings;  ///< by "plugin.setting"; those left out keep their standard values
};

}  // namespace navbake
