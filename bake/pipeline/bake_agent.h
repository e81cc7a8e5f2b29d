// The stages of a bake, in order, for one agent.
#pragma once

#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/bake_warnings.h"

namespace navbake {

struct AgentJob {
  const Scene& scene;
  const BakeSettings& settings;
  const AgentProfile& agent;
  const Registry& registry;
  BakeWarnings& reporter;
  TileStore* cache = nullptr;
};

/// Adds the agent's graphs to the result.
void bakeForAgent(const AgentJob& job, const Properties& levelDigests, CompactResult& result);
/// Only puts the surface and the links of a share's tiles in `shard`. The starts are not used: without the rest of the
/// level, what they reach is not known.
void bakeShareForAgent(const AgentJob& job, TileShare share, TileStore& shard);

}  // namespace navbake
