// The parts of the config that judge a graph, and do not change it. Private to the config reader.
#pragma once

#include "formats/config/options.h"
#include "formats/config/toml_values.h"

namespace navbake {

/// [[route]]
std::vector<RouteRule> readRoutes(const Value& list, const Options& options);
/// [compare], and in it a table for any method.
Thresholds readThresholds(const Value& table);

}  // namespace navbake
