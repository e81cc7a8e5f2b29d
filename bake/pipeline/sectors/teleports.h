#pragma once

#include "bake/pipeline/contexts.h"

namespace navbake {

/// Adds a crossing for each declared teleport whose ends are in no one sector, and returns the origins of those.
std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts);

}  // namespace navbake
