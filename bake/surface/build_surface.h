#pragma once

#include "bake/collision/collision.h"
#include "bake/core/reporter.h"
#include "bake/surface/surface.h"
#include "bake/surface/tile_store.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// Finds where `agent` can stand in a sector, on all cores. docs/surface.md describes the stages. Tiles are
/// taken from the stores of `work` where those have them, and saved there where they have not.
Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits = {}, const TileWork& work = {});

}  // namespace navbake
