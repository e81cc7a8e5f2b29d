#pragma once

#include <vector>

#include "bake/cli/config/toml_values.h"
#include "bake/model/scene.h"

namespace navbake {

/// The [[waypoint]] tables of a config, as markers with the same properties that they would have in a level.
std::vector<Marker> readWaypoints(const Value& list);

}  // namespace navbake
