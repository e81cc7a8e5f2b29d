#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Designers' own points, dropped to the ground and joined where the agent can walk straight between them.
std::unique_ptr<const Generator> makeWaypointsGenerator();

}  // namespace navbake
