#include "bake/pipeline/bake_scene.h"

#include "bake/pipeline/bake_agent.h"
#include "bake/pipeline/fingerprint.h"

namespace navbake {

BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
                     TileStore* tiles) {
  validate(settings, registry);
  BakeWarnings warnings(reporter, settings);
  const std::string sceneHash = hashOfScene(scene);
  BakeResult result;
  for (const AgentProfile& agent : agentsOf(settings)) {
    bakeForAgent({scene, settings, agent, registry, warnings, {.store = tiles}}, sceneHash, result);
  }
  return result;
}

}  // namespace navbake
