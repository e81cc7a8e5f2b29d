#pragma once

#include <string>

#include "bake/tools/simulate/scenario.h"

namespace navbake {

inline constexpr std::size_t kMostAgents = 100000;

/// Of TOML. Throws InputError, with `source` and the line.
Scenario parseScenario(const std::string& bytes, const std::string& source);

}  // namespace navbake
