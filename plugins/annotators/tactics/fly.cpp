#include <queue>
#include <set>

#include "bake/core/parallel.h"
#include "bake/surface/body.h"
#include "bake/surface/walk.h"
#include "bake/links/flight.h"
#include "plugins/annotators/tactics/airways.h"
#include "plugins/annotators/tactics/scatter.h"
#include "plugins/annotators/tactics/tactics.h"

namespace navbake {
namespace {

/// A flight is added where the way without it is longer than this many times it, and this many metres more.
constexpr Thinning kWorthFlying{1.5, 5};
constexpr double kLargestFlightSize = 2;

/// A node that the agent takes off from, straight up to a point where it hovers.
struct Perch {
  NodeId node = 0;
  Vec3 hover;
};

std::vector<Perch> perchesOf(const Context& context, const Graph& graph) {
  const std::vector<CellId> islands = islandsOf(context.surface);
  std::vector<Perch> perches;
  Scatter taken(2 * context.settings.at("spacing"));
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Vec3 feet = graph.nodes[id].position;
    const auto spot = context.surface.locate(feet);
    if (!spot || !context.zones.of(context.surface.cells()[spot->cell]).takesLinks() ||
        taken.anyNear(feet, [&](std::size_t island, double) { return island == islands[spot->cell]; })) {
      continue;
    }
    const Vec3 hover = raised(feet, Body::of(context.agent).bottom + 0.1);
    if (checkFlight(std::array{feet, hover, hover}, {true, false}, context.agent, context.collision)) continue;
    taken.add(feet, islands[spot->cell]);
    perches.push_back({id, hover});
  }
  return perches;
}

std::vector<Vec3> hoversOf(const std::vector<Perch>& perches) {
  std::vector<Vec3> hovers(perches.size());
  std::ranges::transform(perches, hovers.begin(), &Perch::hover);
  return hovers;
}

class FlightFinder {
 public:
  FlightFinder(const Context& context, const Graph& graph, std::vector<Perch> perches)
      : context_(context),
        graph_(graph),
        perches_(std::move(perches)),
        airways_(context, hoversOf(perches_)),
        ways_(graph.nodes.size()) {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      for (const Edge& edge : graph.nodes[id].edges) {
        if (edge.type != EdgeType::kGrenade) ways_[id].emplace_back(edge.to, edge.length);
      }
    }
  }

  /// Short flights first, everywhere, so that longer ones are added only where those will not do.
  Candidates run() && {
    const double range = context_.settings.at("range");
    for (const double reach : {range / 3, range, kInfinity}) {
      for (std::uint32_t from = 0; from < perches_.size(); ++from) flyFrom(from, reach);
    }
    return std::move(result_);
  }

 private:
  /// With no limit to its reach, it flies only where there is no other way at all.
  void flyFrom(std::uint32_t from, double reach) {
    const double furthest = kWorthFlying.detourAllowed(2 * reach);
    std::vector<double> lengths = lengthsFrom(perches_[from].node, furthest);
    std::vector<std::pair<double, std::uint32_t>> targets;
    for (std::uint32_t to = 0; to < perches_.size(); ++to) {
      const double apart = distance(perches_[from].hover, perches_[to].hover);
      if (apart <= reach && to != from) targets.emplace_back(apart, to);
    }
    std::ranges::sort(targets);
    for (const auto& [apart, to] : targets) {
      const double other = lengths[perches_[to].node];
      const double longest = std::min((other - kWorthFlying.saving) / kWorthFlying.ratio, 2 * reach);
      if (longest <= apart || (reach == kInfinity && other < kInfinity)) continue;
      std::optional<std::vector<std::uint32_t>> bends;
      if (airways_.isClear(perches_[from].hover, perches_[to].hover)) {
        bends.emplace();
      } else if (airways_.joins(from, to)) {
        bends = airways_.bendsBetween(from, to, longest);
      }
      if (!bends) continue;
      addFlight(from, *bends, to);
      lengths = lengthsFrom(perches_[from].node, furthest);
    }
  }

  [[nodiscard]] std::vector<double> lengthsFrom(NodeId first, double furthest) const {
    std::vector<double> lengths(ways_.size(), kInfinity);
    std::priority_queue<std::pair<double, NodeId>, std::vector<std::pair<double, NodeId>>, std::greater<>> open;
    for (open.emplace(lengths[first] = 0, first); !open.empty() && open.top().first <= furthest;) {
      const auto [size, node] = open.top();
      open.pop();
      if (size > lengths[node]) continue;
      for (const auto& [next, step] : ways_[node]) {
        if (size + step < lengths[next]) open.emplace(lengths[next] = size + step, next);
      }
    }
    return lengths;
  }

  NodeId nodeInAir(std::uint32_t point) {
    const auto [entry, isNew] = airNodes_.try_emplace(point, ways_.size());
    if (!isNew) return entry->second;
    const Vec3 position = airways_.at(point);
    result_.nodes.push_back({.position = position,
                             .size = sizeOfFlight(std::array{position, position}, {}, kLargestFlightSize,
                                                  context_.agent, context_.collision),
                             .inAir = true});
    ways_.emplace_back();
    return entry->second;
  }

  void addFlight(std::uint32_t from, const std::vector<std::uint32_t>& bends, std::uint32_t to) {
    NodeId last = perches_[from].node;
    std::vector<Vec3> route{graph_.nodes[last].position, perches_[from].hover};
    for (const std::uint32_t bend : bends) {
      route.push_back(airways_.at(bend));
      const NodeId node = nodeInAir(bend);
      addEdge(std::exchange(last, node), node, std::exchange(route, {route.back()}));
    }
    route.insert(route.end(), {perches_[to].hover, graph_.nodes[perches_[to].node].position});
    addEdge(last, perches_[to].node, route);
  }

  void addEdge(NodeId from, NodeId to, const std::vector<Vec3>& route) {
    if (!flown_.insert(std::minmax(from, to)).second) return;
    ways_[from].emplace_back(to, lengthOf(route));
    ways_[to].emplace_back(from, lengthOf(route));
    const FlightEnds ends{from < graph_.nodes.size(), to < graph_.nodes.size()};
    result_.edges.push_back(
        {from,
         {.to = to,
          .type = EdgeType::kFly,
          .vias = {route.begin() + 1, route.end() - 1},
          .size = sizeOfFlight(route, ends, kLargestFlightSize, context_.agent, context_.collision)},
         true});
  }

  const Context& context_;
  const Graph& graph_;
  std::vector<Perch> perches_;
  Airways airways_;
  std::vector<std::vector<std::pair<NodeId, double>>> ways_;  // from each node, with the flights so far
  std::map<std::uint32_t, NodeId> airNodes_;                  // by their points of the airways
  std::set<std::pair<NodeId, NodeId>> flown_;
  Candidates result_;
};

class FlightAnnotator : public TacticalAnnotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"fly",
            "Adds flights, and nodes in the air where they bend, for an agent that flies",
            {{"spacing", 2, 0.2, 1000, "Distance between the points of the air that are searched, in metres"},
             {"range", 30, 1, 1e4, "Longest flight that only saves a walk, in metres"},
             {"ceiling", 8, 0, 1000, "Most height over the highest ground, in metres"},
             {"max-points", 2e6, 1, 1e9, "Most points of the air in one sector", Setting::Kind::kWhole}}};
  }

  [[nodiscard]] bool leadsAway(const AgentProfile& agent) const override { return agent.flies; }

  [[nodiscard]] double reach(const Context& context) const override { return context.agent.flies ? kInfinity : 0; }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    std::vector<Perch> perches = context.agent.flies ? perchesOf(context, graph) : std::vector<Perch>();
    return perches.size() < 2 ? Candidates{} : FlightFinder(context, graph, std::move(perches)).run();
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeFlightAnnotator() { return std::make_unique<FlightAnnotator>(); }

}  // namespace navbake
