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
  TileWork tiles;
};

/// Adds the agent's graphs to the result.
void bakeForAgent(const AgentJob& job, const std::string& sceneHash, BakeResult& result);

/// Only stores the tiles of the job's share, for a level that is baked by tile. The starts are not used: without the
/// rest of the level, what they reach is not known.
void storeShareForAgent(const AgentJob& job);

}  // namespace navbake
