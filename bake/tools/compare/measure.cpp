#include <chrono>
#include <numeric>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/runtime/planner.h"
#include "bake/tools/compare/comparison.h"
#include "bake/tools/verify/replay.h"
#include "formats/graph/write_graph.h"

namespace navbake {
namespace {

constexpr std::size_t kGroundSamples = 2000;
/// A way that grows by less than this is no detour, however short it was. In metres.
constexpr double kLeastDetour = 5;

template <class Work>
double secondsFor(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

NavGraph navGraphOf(std::span<const Graph> sectors) {
  Result<NavGraph> graph = NavGraph::of(sectors);
  if (!graph) throw std::logic_error(graph.error());
  return *std::move(graph);
}

/// With every cost equal to its length, so that the cheapest path is the shortest.
NavGraph byLength(std::vector<Graph> sectors) {
  for (Graph& graph : sectors) {
    for (SurfaceCell& cell : graph.surface) cell.multiplier = 1;
    for (Node& node : graph.nodes) {
      node.multiplier = 1;
      for (Edge& edge : node.edges) edge.cost = edge.length;
    }
  }
  return navGraphOf(sectors);
}

std::string textOf(const Trip& trip) {
  return "from " + formatPoint(trip.from.point, 2) + " to " + formatPoint(trip.to.point, 2);
}

/// The polygons, which hold all the ground and give the shortest paths.
class Reference {
 public:
  Reference(const ComparisonJob& job, const std::vector<Graph>& sectors, const Solids& solids)
      : job_(job), solids_(solids), graph_(byLength(sectors)), units_(job.scene.frame.unitsPerMetre) {
    const auto flattened = [&](Vec3 corner) { return atHeight(plan(job.scene.frame.toWorking(corner)), 0); };
    for (const Graph& graph : sectors) {
      for (const Node& node : graph.nodes) area += length(areaNormalOf(listOf(node.polygon, flattened))) / 2;
    }
    SeededRandom random(job.thresholds.seed);
    for (std::size_t i = 0; i < kGroundSamples; ++i) ground.push_back(drawPoint(random));
    if (job.baseline != nullptr && !job.baseline->trips.empty()) {
      askAgain(job.baseline->trips);
    } else {
      drawTrips(random);
    }
  }

  /// Nothing unless the path really has the trip's ends, and not others that lie near or below them.
  [[nodiscard]] std::optional<double> lengthOn(Planner& planner, const PathRequest& request) const {
    const auto isAt = [&](Vec3 point, const PathEnd& end) {
      return distance(point, end.point) <= units_ * (1 + job_.settings.agent.step);
    };
    const bool found = planner.find(request) == PathStatus::kFound &&
                       isAt(planner.path().points.front(), request.from) &&
                       isAt(planner.path().points.back(), request.to);
    return found ? std::optional(planner.path().length / units_) : std::nullopt;
  }

  double area = 0;
  std::vector<PathEnd> ground;
  std::vector<Trip> trips;  // with a `shortest` of 0 where the level no longer has a route
  double detour = 0;        // the most that one has grown since the baseline, in percent
  std::string detourExample;

 private:
  /// Rounded as a baseline stores it.
  PathEnd drawPoint(SeededRandom& random) const {
    const Location place = graph_.randomLocation(random).value_or(Location{});
    return {parsePoint(formatPoint(place.position, job_.scene.frame.decimals() - 1)).value_or(Vec3{}),
            job_.scene.sectors.size() > 1 ? place.sector : ""};
  }

  void drawTrips(SeededRandom& random) {
    Planner planner(graph_);
    for (std::size_t tried = 0; trips.size() < job_.thresholds.queries && tried < 20 * job_.thresholds.queries;
         ++tried) {
      const PathRequest request{drawPoint(random), drawPoint(random)};
      const double shortest = lengthOn(planner, request).value_or(0);
      if (shortest > 0.1) trips.push_back({request.from, request.to, shortest});
    }
  }

  /// A point that an edit has put a crate on is no longer asked about. One that is only cut off is.
  void askAgain(const std::vector<Trip>& before) {
    const AgentProfile& agent = job_.settings.agent;
    const auto isOpen = [&](const PathEnd& end) {
      const auto sector = solids_.numberOf(end.sector);
      return sector && !Replay(solids_, *sector, agent).stand(job_.scene.frame.toWorking(end.point), agent.step + 0.05);
    };
    Planner planner(graph_);
    for (const Trip& old : before) {
      const auto shortest = lengthOn(planner, {old.from, old.to});
      if (!shortest && (!isOpen(old.from) || !isOpen(old.to))) continue;
      trips.push_back({old.from, old.to, shortest.value_or(0)});
      const double growth = shortest.value_or(0) - old.shortest;
      if (growth < kLeastDetour || 100 * growth / old.shortest <= detour) continue;
      detour = 100 * growth / old.shortest;
      detourExample = "the way " + textOf(old) + " was " + formatNumber(old.shortest, 1) + " m, and is now " +
                      formatNumber(old.shortest + growth, 1) + " m";
    }
  }

  const ComparisonJob& job_;
  const Solids& solids_;
  NavGraph graph_;
  double units_;
};

void measureSize(std::span<const Graph> sectors, MethodResult& result) {
  const Graph whole = joinedGraph(sectors);
  for (const Node& node : whole.nodes) {
    for (const Edge& edge : node.edges) ++result.edgeTypes[std::string(nameOf(edge.type))];
  }
  result.figures["nodes"] = static_cast<double>(whole.nodes.size());
  result.figures["edges"] = static_cast<double>(edgeCount(whole));
  result.figures["components"] = static_cast<double>(componentsOf(whole).size());
  writeGraphDocument(sectors,
                     [&](std::string_view text) { result.figures["bytes"] += static_cast<double>(text.size()); });
}

void measureGround(const NavGraph& graph, const Reference& reference, MethodResult& result) {
  double served = 0;
  for (const PathEnd& point : reference.ground) {
    const auto place = graph.locate(point);
    const Vec3 off = place ? graph.frame().toWorking(place->position - point.point) : Vec3{};
    const auto node = place && length(plan(off)) < 0.01 && std::abs(off.z) < 2 * graph.agent().step + 0.01
                          ? graph.closestNode(*place)
                          : std::nullopt;
    if (node && graph.walksStraight(point, PathEnd::at(*node))) {
      ++served;
    } else {
      result.examples.emplace("covered", formatPoint(point.point, 2).append(" has no straight walk to a node"));
    }
  }
  result.figures["covered"] = 100 * served / static_cast<double>(reference.ground.size());
  result.figures["area"] = reference.area * result.figures["covered"] / 100;
}

void measurePaths(const NavGraph& graph, const Reference& reference, MethodResult& result) {
  result.figures["queries"] = static_cast<double>(reference.trips.size());
  result.examples["queries"] = "the others begin or end where the agent can no longer stand";
  if (reference.trips.empty()) return;
  Planner planner(graph);
  double expanded = 0;
  std::vector<double> lengths;
  double rawRatios = 0;
  double worst = 0;
  for (const Trip& trip : reference.trips) {
    const std::optional<double> found = reference.lengthOn(planner, {trip.from, trip.to});
    expanded += static_cast<double>(planner.expanded());
    if (!found) {
      result.examples.emplace("solved", "there is no route " + textOf(trip));
      continue;
    }
    const double shortest = trip.shortest > 0 ? trip.shortest : *found;
    lengths.push_back(*found);
    if (result.ratios.emplace_back(*found / shortest) > worst) result.examples["ratio_worst"] = textOf(trip);
    worst = std::max(worst, result.ratios.back());
    rawRatios +=
        reference.lengthOn(planner, {trip.from, trip.to, {}, Search::kAStar, false}).value_or(*found) / shortest;
  }
  const auto asked = static_cast<double>(reference.trips.size());
  const auto solved = static_cast<double>(lengths.size());
  result.figures.insert({{"solved", 100 * solved / asked}, {"expanded", expanded / asked}});
  if (lengths.empty()) return;
  std::ranges::sort(result.ratios);
  result.figures.insert({{"mean_length", std::reduce(lengths.begin(), lengths.end()) / solved},
                         {"ratio_mean", std::reduce(result.ratios.begin(), result.ratios.end()) / solved},
                         {"ratio_p95", result.ratios[(lengths.size() - 1) * 95 / 100]},
                         {"ratio_worst", worst},
                         {"ratio_unsmoothed", rawRatios / solved}});
}

/// On the graph as a game would load it, with its doors and costs.
void timeQueries(const NavGraph& graph, std::span<const Trip> trips, MethodResult& result) {
  Planner planner(graph);
  double total = 0;
  double worst = 0;
  for (const Trip& trip : trips) {
    const auto ask = [&] { return 1e6 * secondsFor([&] { planner.find({trip.from, trip.to}); }); };
    double time = ask();
    // The first query of a graph, or one that the system interrupts, would pass for the worst.
    if (time > worst) time = std::min(time, ask());
    total += time;
    worst = std::max(worst, time);
  }
  if (trips.empty()) return;
  result.figures.insert(
      {{"query_microseconds", total / static_cast<double>(trips.size())}, {"worst_query_microseconds", worst}});
}

void measureSoundness(const ComparisonJob& job, std::span<const Graph> sectors, const Solids& solids,
                      MethodResult& result) {
  result.figures["invalid_edges"] = 0;
  for (const Finding& finding : replayGraphs(sectors, solids)) {
    if (finding.kind != Finding::Kind::kEdge) continue;
    ++result.figures["invalid_edges"];
    result.examples.emplace("invalid_edges", finding.message);
  }
  NavGraph graph = navGraphOf(sectors);
  for (Finding& finding : checkRoutes(job.routes, graph, job.scene, job.settings).findings) {
    result.failures.push_back(std::move(finding.message));
  }
}

Properties settingsOf(const ComparisonJob& job) {
  Properties settings = inputsOf({{"level", ""}}, job.settings);
  settings.erase("level");
  for (const auto& [name, value] : namedValuesOf(job.settings.agent)) {
    const char* asSwitch = value == "1" ? "true" : "false";
    settings[name] = std::ranges::count(agentAbilities(), name, &AgentAbility::name) > 0 ? asSwitch : value;
  }
  for (const auto& [key, value] : job.settings.pluginSettings) settings[key] = formatExact(value);
  const Thinning& thinning = job.settings.thinning;
  settings["link-ratio, -saving and -spacing"] =
      formatPoint({thinning.ratio, thinning.saving, job.settings.linkSpacing});
  if (thinning.leastMargin > 0) settings["min-margin"] = formatExact(thinning.leastMargin);
  settings["up"] = nameOf(job.scene.frame.up);
  settings["units-per-metre"] = formatExact(job.scene.frame.unitsPerMetre);
  settings["queries"] = std::to_string(job.thresholds.queries);
  settings["seed"] = std::to_string(job.thresholds.seed);
  return settings;
}

}  // namespace

void measure(const ComparisonJob& job, LevelResult& result) {
  result.settings = settingsOf(job);
  const auto bake = [&](const std::string& method, double& seconds) {
    BakeSettings settings = job.settings;
    settings.methods = {method};
    Reporter silent;
    std::vector<Graph> sectors;
    seconds = secondsFor([&] { sectors = bakeScene(job.scene, settings, job.registry, silent).graphs; });
    return sectors;
  };
  double seconds = 0;
  const Solids solids(job.scene, job.settings.agent);
  const Reference reference(job, bake("polygon", seconds), solids);
  std::ranges::copy_if(reference.trips, std::back_inserter(result.trips),
                       [](const Trip& trip) { return trip.shortest > 0; });
  for (const std::string& name : job.settings.methods) {
    MethodResult& method = result.methods.emplace_back(MethodResult{.method = name});
    std::vector<Graph> sectors;
    try {
      sectors = bake(name, seconds);
    } catch (const InputError& error) {
      method.error = error.what();
      continue;
    }
    method.figures["bake_seconds"] = seconds;
    measureSize(sectors, method);
    measureSoundness(job, sectors, solids, method);
    const NavGraph graph = byLength(sectors);
    measureGround(graph, reference, method);
    measurePaths(graph, reference, method);
    timeQueries(navGraphOf(sectors), reference.trips, method);
    if (job.baseline != nullptr) method.figures["detour"] = reference.detour;
    method.examples["detour"] = reference.detourExample;
    if (job.keepsGraphs) method.graphs = std::move(sectors);
  }
}

}  // namespace navbake
