#pragma once

#include "bake/core/reporter.h"
#include "bake/model/compact_graph.h"
#include "bake/pipeline/registry.h"
#include "bake/pipeline/settings.h"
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

template <class AnyGraph>
struct ResultOf {
  std::vector<AnyGraph> graphs;  ///< one for each agent, method and sector
  /// What plugins and the physical test left out, in the working frame.
  std::vector<Rejection> rejections;
  std::vector<MissedLink> missedLinks;  ///< only with Thinning::recordsMisses
};

using CompactResult = ResultOf<CompactGraph>;
using BakeResult = ResultOf<Graph>;

/// Throws InputError for an impossible agent, an unknown method, or a plugin setting that is unknown or out of range.
void validate(const BakeSettings& settings, const Registry& registry);

/// Runs every stage from a scene to its graphs. Throws InputError for bad settings, or if there is nowhere to stand.
/// `cache` saves work, and changes no result.
CompactResult bakeCompactly(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                            Reporter& reporter, TileStore* cache = nullptr);

/// The same, with whole graphs in the level file's axes and units.
BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
                     TileStore* cache = nullptr);

/// Each is freed as soon as it has been made whole.
std::vector<Graph> wholeGraphs(std::vector<CompactGraph> graphs, const Frame& frame);

/// Puts the surface and the links of one share of the tiles in `shard`, for a later bakeScene to take. It gives no
/// warnings, since only those of the whole bake are true.
void bakeShare(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
               TileShare share, TileStore& shard, TileStore* cache = nullptr);

}  // namespace navbake
