// The bake for a shard.
#pragma once

#include "bake/pipeline/bake_scene.h"

namespace navbake {

/// Only puts a share of the tiles that bakeScene needs in the store. `cache` is for the tiles round them, which it
/// needs itself.
void bakeTiles(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
               TileShare share, TileStore& store, TileStore* cache = nullptr);

}  // namespace navbake
