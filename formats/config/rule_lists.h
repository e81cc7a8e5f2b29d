// The config's lists of tables that are not waypoints. Private to the config reader.
#pragma once

#include "formats/config/options.h"
#include "formats/config/toml_values.h"

namespace navbake {

/// Reads [[area]], [[link]], [[edit]] or [[object]]. Returns false if the value is none of them. Named agents must have
/// been read already.
bool readRuleList(const Value& list, Options& options);

}  // namespace navbake
