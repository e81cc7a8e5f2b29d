#pragma once

#include "bake/collision/collision.h"
#include "bake/core/reporter.h"
#include "bake/surface/surface.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// The tiles whose surfaces are built apart. Their items are the triangles that bear weight, in and near them.
std::vector<Tile> surfaceTilesOf(const Sector& sector, const AgentProfile& agent, const TileLimits& limits);

/// Finds where `agent` can stand in a sector, on all cores. build_surface.cpp lists the stages.
Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits = {}, const TileSource& source = TileSource());

}  // namespace navbake
