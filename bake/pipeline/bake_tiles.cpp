#include "bake/pipeline/bake_tiles.h"

#include "bake/pipeline/bake_agent.h"
#include "bake/pipeline/tiled/tiled_area.h"
#include "bake/portals/surroundings.h"
#include "bake/surface/build_surface.h"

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

void bakeTiles(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter,
               TileShare share, TileStore& store, TileStore* cache) {
  TileStore nowhere;
  TileWork work{&store, share, 0, cache != nullptr ? cache : &nowhere};
  ProgressOnly progress(reporter);  // the whole bake gives the warnings, and only its own are true
  BakeWarnings warnings(progress, settings);
  for (const AgentProfile& agent : agentsOf(settings)) {
    if (isBakedByTile(scene, settings.tileLimits)) {
      // A tile's graph needs the links of the first ring, those the cells of the second, and those their neighbours.
      work.rings = 3;
      storeShareForAgent({scene, settings, agent, registry, warnings, work});
      continue;
    }
    reporter.beginStage("surface");
    std::vector<std::string> unused;
    const PortalMap portals(scene, agent, unused);
    for (std::size_t i = 0; i < scene.sectors.size(); ++i) {
      const auto extended = scene.sectors[i].portals.empty() ? std::nullopt : std::optional(withThresholds(portals, i));
      const Sector& sector = extended ? *extended : scene.sectors[i];
      const Collision collision(sector);
      for (const AgentProfile& stance : stancesOf(agent)) {
        buildSurface(sector, collision, stance, reporter, settings.tileLimits, work);
        // Or the first share would get all of a world whose sectors are a tile each.
        work.share.index = (work.share.index + 1) % share.count;
      }
    }
  }
}

}  // namespace navbake
