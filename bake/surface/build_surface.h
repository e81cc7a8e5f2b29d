#pragma once

#include "bake/collision/collision.h"
#include "bake/core/reporter.h"
#include "bake/surface/surface.h"
#include "bake/surface/tile_store.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// Finds where `agent` can stand in a sector, on all cores. docs/surface.md describes the stages. Tiles are
/// taken from `store` where it has them, and saved there where it has not.
Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits = {}, TileStore* store = nullptr);

/// Only puts a share of the tiles in the store, for a later buildSurface.
void storeTiles(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                TileShare share, TileStore& store);

}  // namespace navbake
