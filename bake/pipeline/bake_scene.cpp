#include "bake/pipeline/bake_scene.h"

#include "bake/pipeline/bake_agent.h"
#include "bake/pipeline/fingerprint.h"

namespace navbake {

namespace {

class ProgressOnly : public Reporter {
 public:
  explicit ProgressOnly(Reporter& inner) : inner_(inner) {}
  void beginStage(std::string_view name) override { inner_.beginStage(name); }
  void advance(double share) override { inner_.advance(share); }

 private:
  Reporter& inner_;
};

}  // namespace

CompactResult bakeCompactly(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                            Reporter& reporter, TileStore* cache) {
  if (settings.thinning.recordsMisses) cache = nullptr;  // stored tiles do not hold them
  validate(settings, registry);
  BakeWarnings warnings(reporter, settings);
  const Properties levelDigests = digestsOf(scene);
  CompactResult result;
  for (const AgentProfile& agent : agentsOf(settings)) {
    bakeForAgent({scene, settings, agent, registry, warnings, cache}, levelDigests, result);
  }
  return result;
}

BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
                     TileStore* cache) {
  auto [graphs, rejections, missedLinks] = bakeCompactly(scene, settings, registry, reporter, cache);
  return {wholeGraphs(std::move(graphs), scene.frame), std::move(rejections), std::move(missedLinks)};
}

std::vector<Graph> wholeGraphs(std::vector<CompactGraph> graphs, const Frame& frame) {
  std::vector<Graph> whole;
  whole.reserve(graphs.size());
  for (CompactGraph& graph : graphs) whole.push_back(std::exchange(graph, {}).whole(frame));
  return whole;
}

void bakeShare(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
               TileShare share, TileStore& shard, TileStore* cache) {
  ProgressOnly progress(reporter);
  BakeWarnings warnings(progress, settings);
  for (const AgentProfile& agent : agentsOf(settings)) {
    bakeShareForAgent({scene, settings, agent, registry, warnings, cache}, share, shard);
  }
}

}  // namespace navbake
