// The links that designers declare, and where their ends are.
#pragma once

#include "bake/pipeline/prepared_sector.h"
#include "bake/pipeline/contexts.h"

namespace navbake {

/// Those of a sector's markers and objects, by a property such as `teleport-to = "other_marker"`.
std::vector<DeclaredLink> linksDeclaredIn(const Context& context);

/// Where the agent stands at one end of a link, if that is in this sector.
std::optional<Spot> endOf(const DeclaredLink& link, const Place& end, const Context& context);

/// Adds a crossing for each declared teleport whose ends are in no one sector, and returns the origins of those.
std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts);

}  // namespace navbake
