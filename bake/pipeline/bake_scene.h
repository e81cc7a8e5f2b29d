#pragma once

#include "bake/core/reporter.h"
#include "bake/pipeline/validate.h"
#include "bake/surface/tile_store.h"

namespace navbake {

/// A link that was tried and would have been useful. In the working frame.
struct MissedLink {
  std::string agent;
  std::string sector;
  EdgeType type = EdgeType::kJump;
  std::vector<Vec3> feet;
  Fault fault;
};

struct BakeResult {
  /// One for each agent, method and sector, in the level file's axes and units.
  std::vector<Graph> graphs;
  /// What plugins and the physical test left out, in the working frame.
  std::vector<Rejection> rejections;
  std::vector<MissedLink> missedLinks;  ///< only with Thinning::recordsMisses
};

/// Runs every stage from a scene to its graphs. Throws InputError for bad settings, or if there is nowhere to stand.
/// `cache` saves work, and changes no result.
BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
                     TileStore* cache = nullptr);

/// Puts the surface and the links of one share of the tiles in `shard`, for a later bakeScene to take. It gives no
/// warnings, since only those of the whole bake are true.
void bakeShare(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
               TileShare share, TileStore& shard, TileStore* cache = nullptr);

}  // namespace navbake
