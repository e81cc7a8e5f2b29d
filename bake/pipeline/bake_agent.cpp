#include "bake/pipeline/bake_agent.h"

#include <algorithm>
#include <deque>
#include <set>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/admit.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/diagnose.h"
#include "bake/pipeline/find_links.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/join_sectors.h"
#include "bake/pipeline/placement.h"
#include "bake/pipeline/served_ground.h"
#include "bake/pipeline/tiled/tiled_area.h"
#include "bake/portals/surroundings.h"

namespace navbake {
namespace {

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
  Baker(const AgentJob& job, BakeResult& result)
      : scene_(job.scene),
        settings_(job.settings),
        agent_(job.agent),
        registry_(job.registry),
        reporter_(job.reporter),
        tiles_(job.tiles),
        result_(result),
        portals_(scene_, agent_, portalWarnings_),
        contexts_(scene_.frame, settings_, agent_),
        links_(findersOf(registry_, settings_), contexts_) {
    for (const auto& annotator : registry_.annotators()) {
      const bool findsLinks = dynamic_cast<const LinkFinder*>(annotator.get()) != nullptr;
      if (!findsLinks && (settings_.links || !annotator->addsLinks())) annotators_.push_back(annotator.get());
    }
    std::ranges::stable_sort(annotators_, {}, &Annotator::runsLast);
  }

  void run(const std::string& sceneHash) {
    for (const std::string& warning : portalWarnings_) reporter_.warn(warning);
    buildAreas();
    requireGround();
    placePoints();
    findWays();
    std::set<std::string> done;
    for (const std::string& method : settings_.methods) {
      if (!done.insert(method).second) continue;
      reporter_.beginStage(method);
      if (!buildByTile(method, sceneHash)) buildGraphs(method, sceneHash);
    }
  }

  void storeShare() {
    buildAreas();
    findWays();
    for (const std::string& method : settings_.methods) {
      reporter_.beginStage(method);
      if (tiled_) tiled_->store(blankGraph(areas_[0], method), registry_.generator(method));
    }
  }

 private:
  [[nodiscard]] std::string forAgent() const {
    return settings_.agents.empty() ? "" : " for the agent " + inQuotes(agent_.name);
  }

  void buildAreas() {
    reporter_.beginStage("collision");
    std::vector<const Sector*> sectors;
    for (std::size_t i = 0; i < scene_.sectors.size(); ++i) {
      sectors.push_back(scene_.sectors[i].portals.empty() ? &scene_.sectors[i]
                                                          : &extended_.emplace_back(withThresholds(portals_, i)));
      collisions_.emplace_back(*sectors.back());
    }
    reporter_.beginStage("surface");
    areas_.reserve(sectors.size());
    reporter_.inEachSector(sectors.size(), [&](std::size_t i) {
      areas_.push_back(buildArea(*sectors[i], collisions_[i], sectors[i]->markers, scene_.frame, agent_,
                                 settings_.areas, reporter_, settings_.tileLimits, tiles_));
    });
  }

  void requireGround() {
    if (std::ranges::all_of(areas_, [](const Area& area) { return area.surface.cells().empty(); })) {
      const bool excluded = std::ranges::any_of(
          areas_, [](const Area& area) { return !area.zones.empty() && !area.surface.ground().pieces().empty(); });
      throw InputError(scene_.source + ": nowhere to stand" + forAgent() + ": " +
                       (excluded ? "all ground is excluded, or under water that is too deep to wade"
                                 : explainEmptyResult(scene_, agent_)));
    }
    if (const auto doubt = doubtAboutFrame(scene_, agent_)) reporter_.warn(scene_.source + ": " + *doubt);
  }

  void placePoints() {
    for (Marker marker : settings_.markers) {
      marker.position = scene_.frame.toWorking(marker.position);
      const std::vector<std::size_t> under = areasUnder(marker.position, areas_);
      areas_[under.empty() ? 0 : under[0]].markers.push_back(std::move(marker));
    }
    std::size_t given = settings_.starts.size();
    for (const Vec3 start : settings_.starts) {
      placeStart("the start", scene_.frame.toWorking(start), areas_, scene_.frame, reporter_);
    }
    for (Area& area : areas_) {
      for (const Marker& marker : area.sector.markers) {
        if (marker.tag != Tag::kStart) continue;
        placeStart("the start " + inQuotes(marker.name), marker.position, std::span(&area, 1), scene_.frame, reporter_);
        ++given;
      }
    }
    pruned_ = std::ranges::any_of(areas_, [](const Area& area) { return !area.starts.empty(); });
    if (given > 0 && !pruned_) {
      reporter_.warn("no start can be used" + forAgent() + ", so all standable ground is kept");
    }
  }

  /// Finds links and crossings, and what the starts then reach.
  void findWays() {
    if (!links_.empty()) reporter_.beginStage("links");
    // Unless a later plugin may lead off it, only the ground that the starts reach need be given a graph.
    const bool narrows =
        pruned_ && std::ranges::none_of(annotators_, [&](const Annotator* each) { return each->leadsAway(agent_); });
    if (isBakedByTile(scene_, settings_.tileLimits)) {
      tiled_.emplace(areas_[0], contexts_, annotators_, hashOfTileSettings(settings_, agent_, scene_.frame), tiles_);
    }
    TiledLinks tiledLinks;
    reporter_.inEachSector(areas_.size(), [&](std::size_t i) {
      Area& area = areas_[i];
      area.crossings = walksOutOf(i, areas_, portals_);
      if (links_.empty()) return;
      // With portals, the agent may come in anywhere.
      const bool fromStarts = narrows && extended_.empty();
      GatheredLinks gathered = links_.linksIn(area, fromStarts ? area.starts : std::span<const Spot>(),
                                              tiled_ ? &tiled_->tiling() : nullptr, reporter_);
      tiledLinks = {std::move(gathered.all), std::move(gathered.reached)};
      for (auto& [link, fault] : gathered.refused) {
        result_.rejections.push_back({std::move(link.route), fault.reason, true});
      }
      for (auto& [link, fault] : gathered.missed) {
        if (fault.object && !area.sector.objects[*fault.object].name.empty()) {
          fault.reason = "the body touches " + inQuotes(area.sector.objects[*fault.object].name);
        }
        result_.missedLinks.push_back({agent_.name, area.sector.name, link.type, feetAlong(link, agent_), fault});
      }
      area.links = std::move(gathered.links);
      append(area.crossings, linksOutOf(i, areas_, portals_, [&](const Sector& joint, const auto& wanted) {
               return links_.linksInJoint(joint, wanted);
             }));
    });
    if (narrows) reached_ = tiled_ && !links_.empty() ? std::vector(1, tiledLinks.reached) : cellsReachedIn(areas_);
    if (!tiled_) return;
    tiledLinks.reached = narrows ? reached_[0] : std::vector(areas_[0].surface.cells().size(), true);
    tiled_->setLinks(std::move(tiledLinks));
  }

  /// For the first graph that is made whole.
  void narrowAreas() {
    if (std::exchange(narrowed_, true)) return;
    if (tiled_) areas_[0].links = tiled_->linksReached();
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      if (!reached_.empty()) areas_[i].keepOnly(reached_[i]);
      areas_[i].impliedBorders = impliedBordersOf(areas_[i].surface);
    }
  }

  [[nodiscard]] Graph blankGraph(const Area& area, const std::string& method) const {
    return {.sector = area.sector.name, .method = method, .agent = agent_, .settings = links_.settings()};
  }

  void deliver(Graph graph, const Area& area, const std::string& sceneHash) {
    graph.inputs = inputsOf(sceneHash, settings_);
    graph.hash = hashOfInputs(sceneHash, settings_, graph);
    for (Graph& part : splitIntoDistricts(std::move(graph), area)) {
      result_.graphs.push_back(inFrame(std::move(part), scene_.frame));
    }
  }

  bool buildByTile(const std::string& method, const std::string& sceneHash) {
    if (!tiled_) return false;
    Graph graph = blankGraph(areas_[0], method);
    bool filled = false;
    reporter_.inEachSector(1, [&](std::size_t) {
      filled = tiled_->fill(graph, registry_.generator(method), reporter_, result_.rejections);
    });
    if (filled) deliver(std::move(graph), tiled_->area(), sceneHash);
    return filled;
  }

  void buildGraphs(const std::string& method, const std::string& sceneHash) {
    narrowAreas();
    SectorJoiner joiner(areas_);
    std::vector<Graph> graphs;
    std::size_t nodes = 0;
    reporter_.inEachSector(areas_.size(), [&](std::size_t i) {
      Graph& graph = graphs.emplace_back(blankGraph(areas_[i], method));
      nodes += generate(areas_[i], graph);
      joiner.addCrossings(i, graph, [&](Candidates candidates) { take(std::move(candidates), areas_[i], graph); });
      for (const Annotator* annotator : annotators_) {
        take(annotator->annotate(contexts_.of(*annotator, areas_[i].surface, areas_[i], graph.settings), graph),
             areas_[i], graph);
        reporter_.advance(1.0 / static_cast<double>(areas_.size() * annotators_.size()));
      }
    });
    if (nodes == 0) {
      throw InputError(scene_.source + ": the method " + method + " made no nodes" + forAgent() +
                       (whyEmpty_.empty() ? "" : ": " + whyEmpty_));
    }
    joiner.finish(graphs, pruned_);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      graphs[i].boundary = boundaryOf(graphs[i], areas_[i].surface, areas_[i].impliedBorders);
      describeGround(graphs[i], areas_[i].surface, areas_[i].zones);
      deliver(std::move(graphs[i]), areas_[i], sceneHash);
    }
  }

  void take(Candidates candidates, const Area& area, Graph& graph) {
    admit(std::move(candidates), contexts_.on(area.surface, area), graph, reporter_, result_.rejections);
  }

  /// Also joins the area's links to the graph. Returns the number of nodes before that.
  std::size_t generate(const Area& area, Graph& graph) {
    const Generator& generator = registry_.generator(graph.method);
    const Surface own = area.ownSurface();
    const Surface shut = area.withDoorsShut();
    const bool shutsDoors = generator.wantsDoorsShut() && shut.cells().size() < own.cells().size();
    Candidates candidates = generator.generate(contexts_.of(generator, shutsDoors ? shut : own, area, graph.settings));
    whyEmpty_ = candidates.whyEmpty;
    take(std::move(candidates), area, graph);
    if (generator.wantsDoorsShut()) take(markZones(graph, shut), area, graph);
    if (shutsDoors) take(crossDoorways(graph, contexts_.on(own, area), shut), area, graph);
    const std::size_t generated = graph.nodes.size();
    take(attachLinks(graph, area.links, shut), area, graph);
    return generated;
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const AgentProfile& agent_;
  const Registry& registry_;
  BakeWarnings& reporter_;
  TileWork tiles_;
  BakeResult& result_;
  std::vector<std::string> portalWarnings_;
  PortalMap portals_;
  Contexts contexts_;
  LinkStage links_;
  std::vector<const Annotator*> annotators_;  // that find no links
  std::deque<Sector> extended_;               // those with portals, with their thresholds
  std::deque<Collision> collisions_;
  std::vector<Area> areas_;
  std::optional<TiledArea> tiled_;
  std::vector<std::vector<bool>> reached_;  // for each cell of each area, unless all are to get a graph
  bool pruned_ = false;                     // by starts
  bool narrowed_ = false;
  std::string whyEmpty_;
};

}  // namespace

void bakeForAgent(const AgentJob& job, const std::string& sceneHash, BakeResult& result) {
  Baker(job, result).run(sceneHash);
}

void storeShareForAgent(const AgentJob& job) {
  BakeResult unused;
  Baker(job, unused).storeShare();
}

}  // namespace navbake
