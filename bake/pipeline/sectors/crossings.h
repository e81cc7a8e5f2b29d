// Ways from one sector into another.
#pragma once

#include "bake/pipeline/contexts.h"
#include "bake/pipeline/sectors/portal_map.h"

namespace navbake {

/// The walks through each portal of one sector. `sectors` has one for each sector.
std::vector<SectorCrossing> walksOutOf(std::size_t sector, std::span<const PreparedSector> sectors,
                                       const PortalMap& map);

/// Finds the links in a sector that is made up for the purpose, from the origins that are wanted. Called from
/// any thread.
using FindLinks = std::function<std::vector<Link>(const Sector&, const std::function<bool(const Spot&)>& wanted)>;

/// The jumps, drops, climbs and other links through each portal of one sector.
std::vector<SectorCrossing> linksOutOf(std::size_t sector, std::span<const PreparedSector> sectors,
                                       const PortalMap& map, const FindLinks& find);

/// Adds a crossing for each declared teleport whose ends are in no one sector, and returns the origins of those.
std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts);

/// For each sector and each of its cells, whether walks, links and crossings lead there from a start.
std::vector<std::vector<bool>> cellsReachedIn(std::span<const PreparedSector> sectors);

}  // namespace navbake
