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
/// `tiles` saves work, and changes no result.
BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
                     TileStore* tiles = nullptr);

}  // namespace navbake
