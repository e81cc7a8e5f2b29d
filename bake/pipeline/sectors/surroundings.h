// Sectors may overlap, so each is baked alone. What an agent meets at a portal is borrowed from the other side.
#pragma once

#include "bake/pipeline/sectors/portal_map.h"

namespace navbake {

/// A sector with a strip of what lies behind each portal, so that its ground carries on there, and with a wall in each
/// portal that nobody passes. It has only the portals that are passed.
Sector withThresholds(const PortalMap& map, std::size_t sector);

/// What lies in `region` on both sides of a gateway, as one sector with no portals.
Sector jointAt(const PortalMap& map, std::size_t sector, const Gateway& gateway, const Box3& region);

}  // namespace navbake
