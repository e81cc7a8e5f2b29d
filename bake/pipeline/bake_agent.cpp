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
#include "bake/pipeline/declared_links.h"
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
      : job_(job),
        result_(result),
        portals_(job_.scene, job_.agent, portalWarnings_),
        contexts_(job_.scene.frame, job_.settings, job_.agent),
        links_(findersOf(job_.registry, job_.settings), contexts_) {
    for (const auto& annotator : job_.registry.annotators()) {
      const bool findsLinks = dynamic_cast<const LinkFinder*>(annotator.get()) != nullptr;
      if (!findsLinks && (job_.settings.links || !annotator->addsLinks())) annotators_.push_back(annotator.get());
    }
    std::ranges::stable_sort(annotators_, {}, &Annotator::runsLast);
  }

  void run(const std::string& sceneHash) {
    for (const std::string& warning : portalWarnings_) job_.reporter.warn(warning);
    buildAreas();
    requireGround();
    placePoints();
    if (const auto doubt = doubtAboutFrame(job_.scene, job_.agent, pruned_))
      throw InputError(job_.scene.source + ": " + *doubt);
    findWays();
    std::set<std::string> done;
    for (const std::string& method : job_.settings.methods) {
      if (!done.insert(method).second) continue;
      job_.reporter.beginStage(method);
      if (!buildByTile(method, sceneHash)) buildGraphs(method, sceneHash);
    }
  }

  void storeShare() {
    buildAreas();
    findWays();
    for (const std::string& method : job_.settings.methods) {
      job_.reporter.beginStage(method);
      if (tiled_) tiled_->store(blankGraph(areas_[0], method), job_.registry.generator(method));
    }
  }

 private:
  [[nodiscard]] std::string forAgent() const {
    return job_.settings.agents.empty() ? "" : " for the agent " + inQuotes(job_.agent.name);
  }

  void buildAreas() {
    job_.reporter.beginStage("collision");
    std::vector<const Sector*> sectors;
    for (std::size_t i = 0; i < job_.scene.sectors.size(); ++i) {
      sectors.push_back(job_.scene.sectors[i].portals.empty() ? &job_.scene.sectors[i]
                                                              : &extended_.emplace_back(withThresholds(portals_, i)));
      collisions_.emplace_back(*sectors.back());
      hasPortals_ = hasPortals_ || !job_.scene.sectors[i].portals.empty();
    }
    job_.reporter.beginStage("surface");
    areas_.reserve(sectors.size());
    job_.reporter.inEachSector(sectors.size(), [&](std::size_t i) {
      areas_.push_back(areaOf(*sectors[i], collisions_[i]));
      // Only the surface can tell whether an object can be moved. One that stays is a solid like any other.
      std::vector<std::uint32_t> unmoved;
      for (const Door& door : areas_.back().zones.doors()) {
        if (door.isMovable() && !door.passable) append(unmoved, door.prop.triangles);
      }
      if (unmoved.empty()) return;
      Sector& settled = extended_.emplace_back(*sectors[i]);
      changeObjectsOf(unmoved, settled, [](Object& object) { object.tag = Tag::kNone; });
      areas_.pop_back();
      areas_.push_back(areaOf(settled, collisions_.emplace_back(settled)));
    });
  }

  Area areaOf(const Sector& sector, const Collision& collision) {
    return buildArea(sector, collision, sector.markers, job_.scene.frame, job_.agent, job_.settings.areas,
                     job_.reporter, job_.settings.tileLimits, job_.tiles);
  }

  void requireGround() {
    if (std::ranges::all_of(areas_, [](const Area& area) { return area.surface.cells().empty(); })) {
      const bool excluded = std::ranges::any_of(
          areas_, [](const Area& area) { return !area.zones.empty() && !area.surface.ground().pieces().empty(); });
      throw InputError(job_.scene.source + ": nowhere to stand" + forAgent() + ": " +
                       (excluded ? "all ground is excluded, or under water that is too deep to wade"
                                 : explainEmptyResult(job_.scene, job_.agent)));
    }
  }

  void placePoints() {
    for (Marker marker : job_.settings.markers) {
      marker.position = job_.scene.frame.toWorking(marker.position);
      const std::vector<std::size_t> under = areasUnder(marker.position, areas_);
      areas_[under.empty() ? 0 : under[0]].markers.push_back(std::move(marker));
    }
    std::vector<std::string> faults;
    const auto place = [&](const std::string& name, Vec3 position, std::span<Area> areas) {
      if (auto fault = placeStart(name, position, areas, job_.scene.frame)) faults.push_back(std::move(*fault));
    };
    for (const Vec3 start : job_.settings.starts) place("the start", job_.scene.frame.toWorking(start), areas_);
    for (Area& area : areas_) {
      for (const Marker& marker : area.sector.markers) {
        if (marker.tag == Tag::kStart)
          place("the start " + inQuotes(marker.name), marker.position, std::span(&area, 1));
      }
    }
    pruned_ = std::ranges::any_of(areas_, [](const Area& area) { return !area.starts.empty(); });
    if (!pruned_ && faults.size() + job_.scene.strayStarts > 0) {
      throw InputError(job_.scene.source + ": no start can be used" + forAgent() + ": " +
                       (faults.empty() ? "its sector is not there" : faults[0]) +
                       "; move it, or give another with --start");
    }
    for (const std::string& fault : faults) job_.reporter.warn(fault);
  }

  /// Finds links and crossings, and what the starts then reach.
  void findWays() {
    if (!links_.empty()) job_.reporter.beginStage("links");
    // Unless a later plugin may lead off it, only the ground that the starts reach need be given a graph.
    const bool narrows = pruned_ && std::ranges::none_of(annotators_, [&](const Annotator* each) {
                           return each->leadsAway(job_.agent);
                         });
    if (isBakedByTile(job_.scene, job_.settings.tileLimits)) {
      tiled_.emplace(areas_[0], contexts_, annotators_, hashOfTileSettings(job_.settings, job_.agent, job_.scene.frame),
                     job_.tiles);
    }
    if (!links_.empty()) {
      for (const std::string& origin : addTeleportsBetween(areas_, contexts_)) job_.reporter.excuse(origin);
    }
    TiledLinks tiledLinks;
    job_.reporter.inEachSector(areas_.size(), [&](std::size_t i) {
      Area& area = areas_[i];
      append(area.crossings, walksOutOf(i, areas_, portals_));
      if (links_.empty()) return;
      // By a portal or a teleport, the agent may come in anywhere.
      const bool fromStarts = narrows && !hasPortals_ && areas_.size() == 1;
      GatheredLinks gathered = links_.linksIn(area, fromStarts ? area.starts : std::span<const Spot>(),
                                              tiled_ ? &tiled_->tiling() : nullptr, job_.reporter);
      tiledLinks = {std::move(gathered.all), std::move(gathered.reached)};
      for (auto& [link, fault] : gathered.refused) {
        result_.rejections.push_back({std::move(link.route), fault.reason, true});
      }
      for (auto& [link, fault] : gathered.missed) {
        if (fault.object && !area.sector.objects[*fault.object].name.empty()) {
          fault.reason = "the body touches " + inQuotes(area.sector.objects[*fault.object].name);
        }
        result_.missedLinks.push_back(
            {job_.agent.name, area.sector.name, link.type, feetAlong(link, job_.agent), fault});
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
    return {.sector = area.sector.name, .method = method, .agent = job_.agent, .settings = links_.settings()};
  }

  void deliver(Graph graph, const Area& area, const std::string& sceneHash) {
    graph.inputs = inputsOf(sceneHash, job_.settings);
    if (!job_.settings.flags.empty()) graph.inputs["flags"] = job_.settings.flags;
    if (!job_.scene.guesses.empty()) graph.inputs["guesses"] = job_.scene.guesses;
    graph.hash = hashOfInputs(sceneHash, job_.settings, graph);
    for (Graph& part : splitIntoDistricts(std::move(graph), area)) {
      part.inputs["edges"] = std::to_string(edgeCount(part));
      result_.graphs.push_back(inFrame(std::move(part), job_.scene.frame));
    }
  }

  bool buildByTile(const std::string& method, const std::string& sceneHash) {
    if (!tiled_) return false;
    Graph graph = blankGraph(areas_[0], method);
    bool filled = false;
    job_.reporter.inEachSector(1, [&](std::size_t) {
      filled = tiled_->fill(graph, job_.registry.generator(method), job_.reporter, result_.rejections);
    });
    if (filled) deliver(std::move(graph), tiled_->area(), sceneHash);
    return filled;
  }

  void buildGraphs(const std::string& method, const std::string& sceneHash) {
    narrowAreas();
    SectorJoiner joiner(areas_);
    std::vector<Graph> graphs;
    std::size_t nodes = 0;
    job_.reporter.inEachSector(areas_.size(), [&](std::size_t i) {
      Graph& graph = graphs.emplace_back(blankGraph(areas_[i], method));
      nodes += generate(areas_[i], graph);
      joiner.addCrossings(i, graph, [&](Candidates candidates) { take(std::move(candidates), areas_[i], graph); });
      for (const auto& [node, warning] : ifAlone_) {
        if (graph.nodes.at(node).edges.empty()) job_.reporter.warn(warning);
      }
      for (const Annotator* annotator : annotators_) {
        take(annotator->annotate(contexts_.of(*annotator, areas_[i].surface, areas_[i], graph.settings), graph),
             areas_[i], graph);
        job_.reporter.advance(1.0 / static_cast<double>(areas_.size() * annotators_.size()));
      }
    });
    if (nodes == 0) {
      throw InputError(job_.scene.source + ": the method " + method + " made no nodes" + forAgent() +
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
    admit(std::move(candidates), contexts_.on(area.surface, area), graph, job_.reporter, result_.rejections);
  }

  /// Also joins the area's links to the graph. Returns the number of nodes before that.
  std::size_t generate(const Area& area, Graph& graph) {
    const Generator& generator = job_.registry.generator(graph.method);
    const Surface own = area.ownSurface();
    const Surface shut = area.withDoorsShut();
    const bool shutsDoors = generator.wantsDoorsShut() && shut.cells().size() < own.cells().size();
    Candidates candidates = generator.generate(contexts_.of(generator, shutsDoors ? shut : own, area, graph.settings));
    whyEmpty_ = candidates.whyEmpty;
    ifAlone_ = std::move(candidates.warningsIfAlone);
    take(std::move(candidates), area, graph);
    if (generator.wantsDoorsShut()) take(markZones(graph, shut), area, graph);
    if (shutsDoors) take(crossDoorways(graph, contexts_.on(own, area), shut), area, graph);
    const std::size_t generated = graph.nodes.size();
    take(attachLinks(graph, area.links, shut), area, graph);
    return generated;
  }

  const AgentJob& job_;
  BakeResult& result_;
  std::vector<std::string> portalWarnings_;
  PortalMap portals_;
  Contexts contexts_;
  LinkStage links_;
  std::vector<const Annotator*> annotators_;  // that find no links
  std::deque<Sector> extended_;  // copies with the thresholds of their portals, or with movable objects made solid
  std::deque<Collision> collisions_;
  std::vector<Area> areas_;
  std::optional<TiledArea> tiled_;
  std::vector<std::vector<bool>> reached_;  // for each cell of each area, unless all are to get a graph
  bool pruned_ = false;                     // by starts
  bool narrowed_ = false;
  bool hasPortals_ = false;
  std::string whyEmpty_;
  std::vector<std::pair<NodeId, std::string>> ifAlone_;  // of the graph in hand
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
