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
#include "bake/pipeline/annotate.h"
#include "bake/pipeline/crossings.h"
#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/diagnose.h"
#include "bake/pipeline/find_links.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/join_sectors.h"
#include "bake/pipeline/placement.h"
#include "bake/pipeline/served_ground.h"
#include "bake/portals/surroundings.h"
#include "bake/surface/build_surface.h"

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
    buildAreas([&](std::size_t, const Sector&) { return TileSource(job_.cache); });
    requireGround();
    placePoints();
    if (const auto doubt = doubtAboutFrame(job_.scene, job_.agent, pruned_)) {
      throw InputError(job_.scene.source + ": " + *doubt);
    }
    findWays();
    std::set<std::string> done;
    for (const std::string& method : job_.settings.methods) {
      if (!done.insert(method).second) continue;
      job_.reporter.beginStage(method);
      buildGraphs(method, sceneHash);
    }
  }

  void runShare(TileShare share, TileStore& shard) {
    buildAreas([&](std::size_t number, const Sector& sector) {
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
    for (std::size_t i = 0; i < areas_.size(); ++i) links_.storeLinksIn(areas_[i], tilings_[i]);
  }

 private:
  [[nodiscard]] std::string forAgent() const {
    return job_.settings.agents.empty() ? "" : " for the agent " + inQuotes(job_.agent.name);
  }

  void buildAreas(const std::function<TileSource(std::size_t number, const Sector&)>& sourceOf) {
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
    const std::string settings = hashOfTileSettings(job_.settings, job_.agent, job_.scene.frame);
    job_.reporter.inEachSector(sectors.size(), [&](std::size_t i) {
      const TileSource source = sourceOf(i, *sectors[i]);
      const Area& area = areas_.emplace_back(settledAreaOf(*sectors[i], collisions_[i], source));
      tilings_.emplace_back(contexts_.on(area.surface, area).arena(), job_.settings.tileLimits, settings, source);
    });
  }

  /// Only the surface can tell whether an object can be moved. One that stays is a solid like any other.
  Area settledAreaOf(const Sector& sector, const Collision& collision, const TileSource& source) {
    const auto areaOf = [&](const Sector& own, const Collision& solids) {
      return buildArea(own, solids, own.markers, job_.scene.frame, job_.agent, job_.settings.areas, job_.reporter,
                       job_.settings.tileLimits, source);
    };
    Area area = areaOf(sector, collision);
    std::vector<std::uint32_t> unmoved;
    for (const Door& door : area.zones.doors()) {
      if (door.isMovable() && !door.passable) append(unmoved, door.prop.triangles);
    }
    if (unmoved.empty()) return area;
    Sector& settled = extended_.emplace_back(sector);
    changeObjectsOf(unmoved, settled, [](Object& object) { object.tag = Tag::kNone; });
    return areaOf(settled, collisions_.emplace_back(settled));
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
        if (marker.tag == Tag::kStart) {
          place("the start " + inQuotes(marker.name), marker.position, std::span(&area, 1));
        }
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

  /// Finds links and crossings, and drops the cells that no start then reaches, so that no generator spends time on
  /// them.
  void findWays() {
    if (!links_.empty()) job_.reporter.beginStage("links");
    // Unless a later plugin may lead off it, only the ground that the starts reach need be given a graph.
    const bool narrows = pruned_ && std::ranges::none_of(annotators_, [&](const Annotator* each) {
                           return each->leadsAway(job_.agent);
                         });
    if (!links_.empty()) {
      for (const std::string& origin : addTeleportsBetween(areas_, contexts_)) job_.reporter.excuse(origin);
    }
    job_.reporter.inEachSector(areas_.size(), [&](std::size_t i) {
      Area& area = areas_[i];
      append(area.crossings, walksOutOf(i, areas_, portals_));
      if (links_.empty()) return;
      // By a portal or a teleport, the agent may come in anywhere.
      const bool fromStarts = narrows && !hasPortals_ && areas_.size() == 1;
      GatheredLinks gathered =
          links_.linksIn(area, tilings_[i], fromStarts ? area.starts : std::span<const Spot>(), job_.reporter);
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
    const auto reached = narrows ? cellsReachedIn(areas_) : std::vector<std::vector<bool>>();
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      if (narrows) areas_[i].keepOnly(reached[i]);
      areas_[i].impliedBorders = impliedBordersOf(areas_[i].surface);
    }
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

  void buildGraphs(const std::string& method, const std::string& sceneHash) {
    SectorJoiner joiner(areas_);
    std::vector<Graph> graphs;
    std::size_t nodes = 0;
    job_.reporter.inEachSector(areas_.size(), [&](std::size_t i) {
      Graph& graph = graphs.emplace_back(
          Graph{.sector = areas_[i].sector.name, .method = method, .agent = job_.agent, .settings = links_.settings()});
      nodes += generate(areas_[i], graph);
      joiner.addCrossings(i, graph, [&](Candidates candidates) { take(std::move(candidates), areas_[i], graph); });
      for (const auto& [node, warning] : ifAlone_) {
        if (graph.nodes.at(node).edges.empty()) job_.reporter.warn(warning);
      }
      append(result_.rejections, annotate(graph, annotators_, contexts_, areas_[i], tilings_[i], job_.reporter));
    });
    if (nodes == 0) {
      throw InputError(job_.scene.source + ": the method " + method + " made no nodes" + forAgent() +
                       (whyEmpty_.empty() ? "" : ": " + whyEmpty_));
    }
    joiner.finish(graphs, pruned_);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      describeGround(graphs[i], areas_[i]);
      deliver(std::move(graphs[i]), areas_[i], sceneHash);
    }
  }

  /// Walks are tested as the graph is annotated, and links were tested as they were found.
  void take(Candidates candidates, const Area& area, Graph& graph, EdgesTested tested = EdgesTested::kNone) {
    admit(std::move(candidates), contexts_.on(area.surface, area), graph, job_.reporter, result_.rejections, tested);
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
    take(std::move(candidates), area, graph, EdgesTested::kAllButWalks);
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
  std::deque<Tiling> tilings_;  // one for each area
  bool pruned_ = false;         // by starts
  bool hasPortals_ = false;
  std::string whyEmpty_;
  std::vector<std::pair<NodeId, std::string>> ifAlone_;  // of the graph in hand
};

}  // namespace

void bakeForAgent(const AgentJob& job, const std::string& sceneHash, BakeResult& result) {
  Baker(job, result).run(sceneHash);
}

void bakeShareForAgent(const AgentJob& job, TileShare share, TileStore& shard) {
  BakeResult unused;
  Baker(job, unused).runShare(share, shard);
}

}  // namespace navbake
