// The stages of a bake, in order, for each agent.
#include "bake/pipeline/bake_scene.h"

#include <algorithm>
#include <deque>
#include <set>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/annotate.h"
#include "bake/pipeline/bake_warnings.h"
#include "bake/pipeline/diagnose.h"
#include "bake/pipeline/find_links.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/generate.h"
#include "bake/pipeline/sectors/crossings.h"
#include "bake/pipeline/sectors/join_sectors.h"
#include "bake/pipeline/sectors/placement.h"
#include "bake/pipeline/sectors/subsectors.h"
#include "bake/pipeline/sectors/surroundings.h"
#include "bake/pipeline/served_ground.h"
#include "bake/platform/memory.h"
#include "bake/surface/build_surface.h"

namespace navbake {
namespace {

struct AgentJob {
  const Scene& scene;
  const BakeSettings& settings;
  const AgentProfile& agent;
  const Registry& registry;
  BakeWarnings& reporter;
  TileStore* cache = nullptr;
};

std::vector<const LinkFinder*> findersOf(const Registry& registry, const BakeSettings& settings) {
  std::vector<const LinkFinder*> finders;
  for (const auto& annotator : registry.annotators()) {
    const auto* finder = dynamic_cast<const LinkFinder*>(annotator.get());
    if (finder != nullptr && settings.links) finders.push_back(finder);
  }
  return finders;
}

class Baker {
 public:
  Baker(const AgentJob& job, CompactResult& result)
      : job_(job),
        result_(result),
        portals_(job_.scene, job_.agent),
        contexts_{job_.scene.frame, job_.settings, job_.agent},
        links_(findersOf(job_.registry, job_.settings), contexts_) {
    for (const auto& annotator : job_.registry.annotators()) {
      const bool findsLinks = dynamic_cast<const LinkFinder*>(annotator.get()) != nullptr;
      if (!findsLinks && (job_.settings.links || !annotator->addsLinks())) annotators_.push_back(annotator.get());
    }
    std::ranges::stable_sort(annotators_, {}, &Annotator::runsLast);
  }

  void run(const Properties& levelDigests) {
    for (const std::string& warning : portals_.warnings()) job_.reporter.warn(warning);
    prepareSectors([&](std::size_t, const Sector&) { return TileSource(job_.cache); });
    requireGround();
    placePoints();
    if (const auto doubt = doubtAboutFrame(job_.scene, job_.agent, pruned_)) {
      throw InputError(job_.scene.source + ": " + *doubt);
    }
    releaseFreeMemory();
    findWays();
    std::set<std::string> done;
    for (const std::string& method : job_.settings.methods) {
      if (!done.insert(method).second) continue;
      job_.reporter.beginStage(method);
      releaseFreeMemory();
      buildGraphs(method, levelDigests);
    }
  }

  /// Only puts the surface and the links of a share's tiles in `shard`. The starts are not used: without the rest of
  /// the level, what they reach is not known.
  void runShare(TileShare share, TileStore& shard) {
    prepareSectors([&](std::size_t number, const Sector& sector) {
      // In turns, or the first share would get all of a world whose sectors are a tile each.
      const TileShare turn{(share.index + number) % share.count, share.count};
      const std::vector<Tile> tiles = surfaceTilesOf(sector, job_.agent, job_.settings.tileLimits);
      std::vector<Tile> own;
      for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (turn.holds(i, tiles.size())) own.push_back({tiles[i].core});
      }
      return TileSource(job_.cache, shard, own);
    });
    if (links_.empty()) return;
    job_.reporter.beginStage("links");
    for (std::size_t i = 0; i < sectors_.size(); ++i) links_.storeLinksIn(sectors_[i], tilings_[i]);
  }

 private:
  [[nodiscard]] std::string forAgent() const {
    return job_.settings.agents.empty() ? "" : " for the agent " + inQuotes(job_.agent.name);
  }

  void prepareSectors(const std::function<TileSource(std::size_t number, const Sector&)>& sourceOf) {
    job_.reporter.beginStage("collision");
    std::vector<const Sector*> geometry;
    for (std::size_t i = 0; i < job_.scene.sectors.size(); ++i) {
      geometry.push_back(job_.scene.sectors[i].portals.empty() ? &job_.scene.sectors[i]
                                                               : &extended_.emplace_back(withThresholds(portals_, i)));
      collisions_.emplace_back(*geometry.back());
    }
    job_.reporter.beginStage("surface");
    sectors_.reserve(geometry.size());
    const std::string settings = hashOfTileSettings(job_.settings, job_.agent, job_.scene.frame);
    job_.reporter.inEachSector(geometry.size(), [&](std::size_t i) {
      const TileSource source = sourceOf(i, *geometry[i]);
      const PreparedSector& prepared = sectors_.emplace_back(prepareSettled(*geometry[i], collisions_[i], source));
      tilings_.emplace_back(contexts_.on(prepared.surface, prepared).arena(), job_.settings.tileLimits, settings,
                            source);
    });
  }

  /// Only the surface can tell whether an object can be moved. One that stays is a solid like any other.
  PreparedSector prepareSettled(const Sector& sector, const Collision& collision, const TileSource& source) {
    const auto prepare = [&](const Sector& own, const Collision& solids) {
      return prepareSector(own, solids, own.markers, job_.scene.frame, job_.agent, job_.settings.areas, job_.reporter,
                           job_.settings.tileLimits, source);
    };
    PreparedSector prepared = prepare(sector, collision);
    std::vector<std::uint32_t> unmoved;
    for (const Door& door : prepared.zones.doors()) {
      if (door.isMovable() && !door.passable) append(unmoved, door.prop.triangles);
    }
    if (unmoved.empty()) return prepared;
    Sector& settled = extended_.emplace_back(sector);
    changeObjectsOf(unmoved, settled, [](Object& object) { object.tag = Tag::kNone; });
    return prepare(settled, collisions_.emplace_back(settled));
  }

  void requireGround() {
    if (std::ranges::all_of(sectors_,
                            [](const PreparedSector& prepared) { return prepared.surface.cells().empty(); })) {
      const bool excluded = std::ranges::any_of(sectors_, [](const PreparedSector& prepared) {
        return !prepared.zones.empty() && !prepared.surface.ground().pieces().empty();
      });
      throw InputError(job_.scene.source + ": nowhere to stand" + forAgent() + ": " +
                       (excluded ? "all ground is excluded, or under water that is too deep to wade"
                                 : explainEmptyResult(job_.scene, job_.agent)));
    }
  }

  void placePoints() {
    for (Marker marker : job_.settings.markers) {
      marker.position = job_.scene.frame.toWorking(marker.position);
      const std::vector<std::size_t> under = sectorsUnder(marker.position, sectors_);
      sectors_[under.empty() ? 0 : under[0]].markers.push_back(std::move(marker));
    }
    std::vector<std::string> faults;
    const auto place = [&](const std::string& name, Vec3 position, std::span<PreparedSector> sectors) {
      if (auto fault = placeStart(name, position, sectors, job_.scene.frame)) faults.push_back(std::move(*fault));
    };
    for (const Vec3 start : job_.settings.starts) place("the start", job_.scene.frame.toWorking(start), sectors_);
    for (PreparedSector& prepared : sectors_) {
      for (const Marker& marker : prepared.sector.markers) {
        if (marker.tag == Tag::kStart) {
          place("the start " + inQuotes(marker.name), marker.position, std::span(&prepared, 1));
        }
      }
    }
    pruned_ = std::ranges::any_of(sectors_, [](const PreparedSector& prepared) { return !prepared.starts.empty(); });
    if (!pruned_ && faults.size() + job_.scene.strayStarts > 0) {
      throw InputError(job_.scene.source + ": no start can be used" + forAgent() + ": " +
                       (faults.empty() ? "its sector is not there" : faults[0]) +
                       "; move it, or give another with --start");
    }
    for (const std::string& fault : faults) job_.reporter.warn(fault);
  }

  /// Finds links and crossings, and drops the cells that no start then reaches, so that no generator spends time on
  /// them.
  void findWays() {
    if (!links_.empty()) {
      job_.reporter.beginStage("links");
      for (const std::string& origin : addTeleportsBetween(sectors_, contexts_)) job_.reporter.excuse(origin);
    }
    // Unless a later plugin may lead off it, only the ground that the starts reach need be given a graph.
    const bool narrows = pruned_ && std::ranges::none_of(annotators_, [&](const Annotator* each) {
                           return each->leadsAway(job_.agent);
                         });
    job_.reporter.inEachSector(sectors_.size(), [&](std::size_t i) {
      PreparedSector& prepared = sectors_[i];
      append(prepared.crossings, walksOutOf(i, sectors_, portals_));
      if (links_.empty()) return;
      // By a portal or a teleport, the agent may come in anywhere.
      const bool fromStarts = narrows && sectors_.size() == 1 && job_.scene.sectors[0].portals.empty();
      GatheredLinks gathered =
          links_.linksIn(prepared, tilings_[i], fromStarts ? prepared.starts : std::span<const Spot>(), job_.reporter);
      for (auto& [link, fault] : gathered.refused) {
        result_.rejections.push_back({std::move(link.route), fault.reason, true});
      }
      for (auto& [link, fault] : gathered.missed) {
        result_.missedLinks.push_back(
            {job_.agent.name, prepared.sector.name, link.type, feetAlong(link, job_.agent), fault});
      }
      prepared.links = std::move(gathered.links);
      append(prepared.crossings, linksOutOf(i, sectors_, portals_, [&](const Sector& joint, const auto& wanted) {
               return links_.linksInJoint(joint, wanted);
             }));
    });
    const auto reached = narrows ? cellsReachedIn(sectors_) : std::vector<std::vector<bool>>();
    for (std::size_t i = 0; i < sectors_.size(); ++i) {
      if (narrows) sectors_[i].keepOnly(reached[i]);
      sectors_[i].impliedBorders = impliedBordersOf(sectors_[i].surface);
    }
  }

  void deliver(CompactGraph graph, const PreparedSector& prepared, const Properties& levelDigests) {
    graph.head.inputs = inputsOf(levelDigests, job_.settings);
    graph.head.hash = hashOfInputs(graph.head);
    if (!job_.settings.flags.empty()) graph.head.inputs["flags"] = job_.settings.flags;
    for (CompactGraph& part : splitIntoSubsectors(std::move(graph), prepared)) {
      part.head.inputs["edges"] = std::to_string(part.edges.size());
      result_.graphs.push_back(std::move(part));
    }
  }

  void buildGraphs(const std::string& method, const Properties& levelDigests) {
    SectorJoiner joiner(sectors_);
    std::vector<CompactGraph> graphs;
    std::size_t nodes = 0;
    std::string whyEmpty;
    job_.reporter.inEachSector(sectors_.size(), [&](std::size_t i) {
      Draft draft{contexts_, sectors_[i], job_.reporter, result_.rejections};
      CompactGraph& graph = draft.graph;
      graph.head = {
          .sector = sectors_[i].sector.name, .method = method, .agent = job_.agent, .settings = links_.settings()};
      generate(job_.registry.generator(method), tilings_[i], draft);
      nodes += draft.generated;
      whyEmpty = draft.whyEmpty;
      joiner.addCrossings(i, draft);
      graph.groupEdges();
      releaseFreeMemory();
      for (const auto& [node, warning] : draft.warningsIfAlone) {
        if (node < graph.nodes.size() && graph.edgesOf(node).empty()) job_.reporter.warn(warning);
      }
      append(result_.rejections, annotate(graph, annotators_, contexts_, sectors_[i], tilings_[i], job_.reporter));
      graphs.push_back(std::move(graph));
      releaseFreeMemory();
    });
    if (nodes == 0) {
      throw InputError(job_.scene.source + ": the method " + method + " made no nodes" + forAgent() +
                       (whyEmpty.empty() ? "" : ": " + whyEmpty));
    }
    joiner.finish(graphs, pruned_);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      describeGround(graphs[i], sectors_[i], costFactorsIn(sectors_[i], graphs[i].head.settings));
      deliver(std::move(graphs[i]), sectors_[i], levelDigests);
    }
  }

  /// What the annotators make of the cost of a metre in each zone.
  std::function<double(const Zone&)> costFactorsIn(const PreparedSector& prepared, Properties& record) const {
    const auto contexts = listOf(
        annotators_, [&](const Annotator* each) { return contexts_.of(*each, prepared.surface, prepared, record); });
    return [this, contexts](const Zone& zone) {
      double factor = 1;
      for (std::size_t i = 0; i < contexts.size(); ++i) factor *= annotators_[i]->costFactorIn(zone, contexts[i]);
      return factor;
    };
  }

  AgentJob job_;
  CompactResult& result_;
  PortalMap portals_;
  Contexts contexts_;
  LinkStage links_;
  std::vector<const Annotator*> annotators_;  // that find no links
  std::deque<Sector> extended_;  // copies with the thresholds of their portals, or with movable objects made solid
  std::deque<Collision> collisions_;
  std::vector<PreparedSector> sectors_;
  std::deque<Tiling> tilings_;  // one for each sector
  bool pruned_ = false;         // by starts
};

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
    Baker({scene, settings, agent, registry, warnings, cache}, result).run(levelDigests);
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
    CompactResult unused;
    Baker({scene, settings, agent, registry, warnings, cache}, unused).runShare(share, shard);
  }
}

}  // namespace navbake
