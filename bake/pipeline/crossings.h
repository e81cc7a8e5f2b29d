// Ways from one sector into another.
#pragma once

#include "bake/pipeline/area.h"
#include "bake/portals/portal_map.h"

namespace navbake {

/// The walks through each portal of one area. `areas` has one for each sector.
std::vector<SectorCrossing> walksOutOf(std::size_t sector, std::span<const Area> areas, const PortalMap& map);

/// Finds the links in a sector that is made up for the purpose, from the origins that are wanted. Called from
/// any thread.
using FindLinks = std::function<std::vector<Link>(const Sector&, const std::function<bool(const Spot&)>& wanted)>;

/// The jumps, drops, climbs and other links through each portal of one area.
std::vector<SectorCrossing> linksOutOf(std::size_t sector, std::span<const Area> areas, const PortalMap& map,
                                       const FindLinks& find);

/// For each area and each of its cells, whether walks, links and crossings lead there from a start.
std::vector<std::vector<bool>> cellsReachedIn(std::span<const Area> areas);

}  // namespace navbake
