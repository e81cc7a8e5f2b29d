// A flight is a straight line if that is clear, and otherwise the shortest way through a lattice in the air, pulled
// tight. Between ends in range, it is kept if the way without it is longer than 1.5 times its length and 5 m more. At
// any distance, it is kept if there is no other way.
#include <queue>
#include <set>

#include "bake/core/lists.h"
#include "bake/core/union_find.h"
#include "bake/links/flight.h"
#include "bake/surface/body.h"
#include "bake/surface/walk.h"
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
    const auto cell = context.surface.cellAt(feet);
    if (!cell || !context.zones.of(context.surface.cells()[*cell]).takesLinks() ||
        taken.anyNear(feet, [&](std::size_t island) { return island == islands[*cell]; })) {
      continue;
    }
    const Vec3 hover = raised(feet, Body::of(context.agent).bottom + 0.1);
    if (checkFlight(std::array{feet, hover, hover}, {true, false}, context.agent, context.collision)) continue;
    taken.add(feet, islands[*cell]);
    perches.push_back({id, hover});
  }
  return perches;
}

/// The edges of a graph that the agent follows, and Dijkstra's search over them, which goes only as far as is asked.
class Ways {
 public:
  explicit Ways(const Graph& graph) : leaving_(graph.nodes.size()), lengths_(graph.nodes.size(), kInfinity) {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      for (const Edge& edge : graph.nodes[id].edges) {
        if (carriesAgent(edge.type)) leaving_[id].emplace_back(edge.to, edge.length);
      }
    }
  }

  NodeId addNode() {
    leaving_.emplace_back();
    lengths_.push_back(kInfinity);
    return static_cast<NodeId>(leaving_.size() - 1);
  }

  /// The search under way takes the new edge too.
  void addBothWays(NodeId a, NodeId b, double size) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
      leaving_[from].emplace_back(to, size);
      arrive(to, lengths_[from] + size);
    }
  }

  void startAt(NodeId first) {
    for (const NodeId node : std::exchange(touched_, {})) lengths_[node] = kInfinity;
    open_ = {};
    arrive(first, 0);
  }

  /// The length of some way to a node. It is the shortest, unless that is under `enough` or over `furthest` metres.
  double lengthTo(NodeId last, double enough, double furthest) {
    while (!(lengths_[last] < enough) && !open_.empty() && open_.top().first <= std::min(furthest, lengths_[last])) {
      const auto [size, node] = open_.top();
      open_.pop();
      if (size > lengths_[node]) continue;
      for (const auto& [next, step] : leaving_[node]) arrive(next, size + step);
    }
    return lengths_[last];
  }

  /// The sets of nodes that edges join both ways.
  [[nodiscard]] UnionFind mutualSets() const {
    UnionFind sets(leaving_.size());
    for (NodeId from = 0; from < leaving_.size(); ++from) {
      for (const auto& [to, size] : leaving_[from]) {
        if (to > from && std::ranges::count(leaving_[to], from, &std::pair<NodeId, double>::first) > 0) {
          sets.join(from, to);
        }
      }
    }
    return sets;
  }

 private:
  void arrive(NodeId node, double size) {
    if (size >= lengths_[node]) return;
    touched_.push_back(node);
    open_.emplace(lengths_[node] = size, node);
  }

  std::vector<std::vector<std::pair<NodeId, double>>> leaving_;
  std::vector<double> lengths_;
  std::vector<NodeId> touched_;
  std::priority_queue<std::pair<double, NodeId>, std::vector<std::pair<double, NodeId>>, std::greater<>> open_;
};

class FlightFinder {
 public:
  FlightFinder(const Context& context, const Graph& graph, std::vector<Perch> perches)
      : context_(context), graph_(graph), perches_(std::move(perches)) {}

  /// Short flights first, everywhere, so that longer ones are added only where those will not do.
  Candidates run() && {
    const double range = context_.settings.at("range");
    for (const double reach : {range / 3, range}) {
      for (std::uint32_t from = 0; from < perches_.size(); ++from) flyFrom(from, reach);
    }
    joinTheRest(range);
    return std::move(result_);
  }

 private:
  /// The other perches within `reach` metres that `counts`, nearest first.
  template <class Counts>
  [[nodiscard]] std::vector<std::pair<double, std::uint32_t>> perchesNear(std::uint32_t from, double reach,
                                                                          Counts counts) const {
    std::vector<std::pair<double, std::uint32_t>> near;
    const Vec3 here = perches_[from].hover;
    tree_.forEach(Box3{here, here}.grown(reach), [&](std::uint32_t to) {
      if (to != from && counts(to) && distance(here, perches_[to].hover) <= reach) {
        near.emplace_back(distance(here, perches_[to].hover), to);
      }
    });
    std::ranges::sort(near);
    return near;
  }

  void flyFrom(std::uint32_t from, double reach) {
    ways_.startAt(perches_[from].node);
    for (const auto& [apart, to] : perchesNear(from, reach, [](std::uint32_t) { return true; })) {
      const double other =
          ways_.lengthTo(perches_[to].node, kWorthFlying.detourAllowed(apart), kWorthFlying.detourAllowed(2 * reach));
      const double longest = std::min((other - kWorthFlying.saving) / kWorthFlying.ratio, 2 * reach);
      if (longest > apart) tryFlight(from, to, longest);
    }
  }

  /// Adds flights of any length where there is no other way at all, the shortest first.
  void joinTheRest(double range) {
    UnionFind sets = ways_.mutualSets();
    const auto setOf = [&](std::uint32_t perch) { return sets.find(perches_[perch].node); };
    const auto leads = [&](std::uint32_t from, std::uint32_t to) {
      ways_.startAt(perches_[from].node);
      return ways_.lengthTo(perches_[to].node, kInfinity, kInfinity) < kInfinity;
    };
    for (double reach = range;; reach *= 2) {
      const std::vector<std::uint32_t> strays = straysAmong(setOf);
      if (strays.empty()) return;
      std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
      for (const std::uint32_t from : strays) {
        const auto near = perchesNear(
            from, reach, [&](std::uint32_t to) { return airways_.joins(from, to) && setOf(from) != setOf(to); });
        if (!near.empty()) pairs.emplace_back(near[0].first, from, near[0].second);
      }
      std::ranges::sort(pairs);
      for (const auto& [apart, from, to] : pairs) {
        if (sets.join(perches_[from].node, perches_[to].node) && !(leads(from, to) && leads(to, from))) {
          tryFlight(from, to, kInfinity);
        }
      }
    }
  }

  /// The perches that are not in the largest set of those that share their air.
  template <class SetOf>
  [[nodiscard]] std::vector<std::uint32_t> straysAmong(SetOf setOf) const {
    std::map<std::pair<std::uint32_t, NodeId>, std::size_t> sizes;
    std::map<std::uint32_t, std::pair<std::size_t, NodeId>> largest;
    for (std::uint32_t i = 0; i < perches_.size(); ++i) {
      auto& best = largest[airways_.islandOf(i)];
      const NodeId set = setOf(i);
      best = std::max(best, std::pair(++sizes[{airways_.islandOf(i), set}], set));
    }
    std::vector<std::uint32_t> strays;
    for (std::uint32_t i = 0; i < perches_.size(); ++i) {
      if (largest[airways_.islandOf(i)].second != setOf(i)) strays.push_back(i);
    }
    return strays;
  }

  void tryFlight(std::uint32_t from, std::uint32_t to, double longest) {
    if (airways_.isClear(perches_[from].hover, perches_[to].hover)) {
      addFlight(from, {}, to);
    } else if (const auto bends = airways_.joins(from, to) ? airways_.bendsBetween(from, to, longest) : std::nullopt) {
      addFlight(from, *bends, to);
    }
  }

  NodeId nodeInAir(std::uint32_t point) {
    const auto [entry, isNew] = airNodes_.try_emplace(point);
    if (!isNew) return entry->second;
    const Vec3 position = airways_.at(point);
    result_.nodes.push_back({.position = position,
                             .size = sizeOfFlight(std::array{position, position}, {}, kLargestFlightSize,
                                                  context_.agent, context_.collision),
                             .inAir = true});
    return entry->second = ways_.addNode();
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
    ways_.addBothWays(from, to, lengthOf(route));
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
  Airways airways_{context_, listOf(perches_, &Perch::hover)};
  BoxTree tree_ = BoxTree::of(perches_, [](const Perch& perch) { return Box3{perch.hover, perch.hover}; });
  Ways ways_{graph_};                         // with the flights so far
  std::map<std::uint32_t, NodeId> airNodes_;  // by their points of the airways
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
