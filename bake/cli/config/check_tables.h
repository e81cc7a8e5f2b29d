// The parts of the config that judge a graph, and do not change it. Private to the config reader.
#pragma once

#include "bake/cli/config/options.h"
#include "bake/cli/config/toml_values.h"

namespace navbake {

/// [[route]]
std::vector<RouteRule> readRoutes(const Value& list, const Options& options);
/// [compare], and in it a table for any method.
Thresholds readThresholds(const Value& table);

}  // namespace navbake
