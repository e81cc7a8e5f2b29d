#include "bake/tools/explain/breaks.h"

#include <queue>

#include "bake/core/text.h"

namespace navbake {
namespace {

double spanOf(const Traverse& traverse) { return distance(traverse.way.front(), traverse.way.back()); }

/// Of two traverses with one cause, the shorter goes square across it. And the way that the designer meant is more
/// likely near the straight line than far from it.
double costOfPlace(const Traverse& traverse, const BrokenGraph& graph) {
  return 0.02 * spanOf(traverse) + std::clamp(0.6 * std::log(graph.detourBy(traverse)), 0.0, 1.0);
}

}  // namespace

void Breaks::add(const Breaks& later, const AgentProfile& agent) {
  reasons.insert(reasons.end(), later.reasons.begin(), later.reasons.end());
  change.add(later.change, agent);
  severity += later.severity;
}

class BreakFinder::Search {
 public:
  Search(const BrokenGraph& graph, std::span<const Traverse> traverses, const Diagnostician& diagnostician)
      : graph_(graph), traverses_(traverses), diagnostician_(diagnostician), known_(traverses.size()) {
    std::vector<std::pair<NodeId, std::size_t>> starts;
    starts.reserve(traverses.size());
    for (std::size_t i = 0; i < traverses.size(); ++i) starts.emplace_back(traverses[i].from, i);
    leaving_ = {graph.nodeCount(), starts};
  }

  /// The traverses of the mildest way, in order; or none.
  std::vector<std::size_t> run(double most) {
    arrivals_.assign(graph_.nodeCount(), {});
    open_ = {};
    flood(graph_.start(), {0, kNoTraverse});
    while (!open_.empty() && open_.top().first < most) {
      const std::size_t index = open_.top().second;
      open_.pop();
      const Traverse& traverse = traverses_[index];
      if (arrivals_[traverse.to].cost < kInfinity) continue;
      if (known_[index].looks < 2) {
        look(index);
        offer(index);
      } else if (!graph_.leadsToGoal(traverse.to)) {
        flood(traverse.to, {arrivals_[traverse.from].cost + known_[index].cost, index});
      } else {
        std::vector<std::size_t> way;
        for (std::size_t at = index; at != kNoTraverse; at = arrivals_[traverses_[at].from].by) {
          way.insert(way.begin(), at);
        }
        return way;
      }
    }
    return {};
  }

  /// Rules out a traverse whose cure has failed, and those beside it.
  void rejectNear(const Traverse& failed, double reach) {
    for (std::size_t i = 0; i < traverses_.size(); ++i) {
      const std::vector<Vec3>& way = traverses_[i].way;
      if (distance(way.front(), failed.way.front()) <= reach && distance(way.back(), failed.way.back()) <= reach) {
        known_[i] = {kInfinity, 2};
      }
    }
  }

 private:
  static constexpr std::size_t kNoTraverse = ~std::size_t{0};
  struct Arrival {
    double cost = kInfinity;
    std::size_t by = kNoTraverse;
  };
  struct Knowledge {
    double cost = 1;
    int looks = 0;  // the first is a guess, and the second a survey
  };

  void look(std::size_t index) {
    Knowledge& known = known_[index];
    if (++known.looks == 1) {
      known.cost = diagnostician_.guess(traverses_[index]);
      return;
    }
    const Traverse& traverse = traverses_[index];
    const auto causes =
        graph_.passesOverGround(traverse) ? std::vector<Diagnosis>() : diagnostician_.diagnose(traverse);
    known.cost = causes.empty() ? kInfinity : 0;
    for (const Diagnosis& cause : causes) known.cost += cause.cures.empty() ? kInfinity : cause.severity;
  }

  void offer(std::size_t index) {
    const Traverse& traverse = traverses_[index];
    const double leastLeft = graph_.leadsToGoal(traverse.to) ? 0 : 1;
    open_.emplace(arrivals_[traverse.from].cost + known_[index].cost + costOfPlace(traverse, graph_) + leastLeft,
                  index);
  }

  void flood(NodeId first, Arrival arrival) {
    arrivals_[first] = arrival;
    for (std::vector<NodeId> waiting{first}; !waiting.empty();) {
      const NodeId node = waiting.back();
      waiting.pop_back();
      for (const std::size_t index : leaving_[node]) offer(index);
      for (const NodeId other : graph_.after(node)) {
        if (arrivals_[other].cost < kInfinity) continue;
        arrivals_[other] = arrival;
        waiting.push_back(other);
      }
    }
  }

  using Entry = std::pair<double, std::size_t>;
  const BrokenGraph& graph_;
  std::span<const Traverse> traverses_;
  const Diagnostician& diagnostician_;
  std::vector<Knowledge> known_;
  runtime::Groups<std::size_t> leaving_;
  std::vector<Arrival> arrivals_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

std::optional<Breaks> BreakFinder::mend(const Traverse& traverse) {
  const std::vector<Diagnosis> causes = diagnostician_.diagnose(traverse);
  std::size_t rounds = 0;
  for (const Diagnosis& cause : causes) {
    if (cause.cures.empty()) return std::nullopt;
    rounds = std::max(rounds, cause.cures.size());
  }
  for (std::size_t round = 0; round < rounds; ++round) {
    Breaks breaks;
    for (const Diagnosis& cause : causes) {
      breaks.add({{cause.reason}, cause.cures[std::min(round, cause.cures.size() - 1)], cause.severity},
                 inquiry_.settings.agent);
    }
    if (trials_.opens(traverse.way, breaks.change)) return breaks;
  }
  return std::nullopt;
}

std::optional<Breaks> BreakFinder::find(const BrokenGraph& graph, std::span<const Traverse> traverses, double most) {
  Search search(graph, traverses, diagnostician_);
  std::map<std::size_t, std::optional<Breaks>> tried;
  for (auto way = search.run(most); !way.empty(); way = search.run(most)) {
    Breaks all;
    const auto failed = std::ranges::find_if_not(way, [&](std::size_t index) {
      const std::optional<Breaks>& own = tried.contains(index) ? tried[index] : tried[index] = mend(traverses[index]);
      if (own) all.add(*own, inquiry_.settings.agent);
      return own.has_value();
    });
    if (failed == way.end()) return all;
    if (trials_.areSpent()) break;
    search.rejectNear(traverses[*failed], 2 * inquiry_.settings.agent.radius);
  }
  return std::nullopt;
}

std::vector<Breaks> BreakFinder::otherBlockers(const BrokenGraph& graph, std::span<const Traverse> traverses,
                                               const Breaks& mildest) {
  std::vector<Breaks> others;
  // A limit that is only just missed is surely the cause. One that is missed by far, as at a window, may not be.
  if (mildest.severity < 1.4) return others;
  std::set<std::string> named;
  for (const Reason& reason : mildest.reasons) named.insert(reason.object);
  std::vector<Traverse> blocked;
  std::ranges::copy_if(traverses, std::back_inserter(blocked), [&](const Traverse& one) {
    const bool isLevel = std::abs(one.way.back().z - one.way.front().z) <= inquiry_.settings.agent.step;
    return graph.isReached(one.from) && graph.leadsToGoal(one.to) && isLevel;
  });
  while (others.size() < 2 && !trials_.areSpent()) {
    std::erase_if(blocked, [&](const Traverse& one) {
      const Object* barrier = diagnostician_.barrierOf(one);
      return barrier == nullptr || named.contains(labelOf(*barrier));
    });
    auto breaks = find(graph, blocked, std::min(kSeverityOfAWall, mildest.severity + 1));
    if (!breaks || breaks->reasons.size() > 1 || !named.insert(breaks->reasons[0].object).second) break;
    others.push_back(std::move(*breaks));
  }
  return others;
}

std::vector<Reason> BreakFinder::nearestMiss(const BrokenGraph& graph, std::span<const Traverse> traverses) const {
  const auto rankOf = [&](const Traverse& one) {
    return std::tuple(!graph.isReached(one.from), !graph.leadsToGoal(one.to), spanOf(one));
  };
  const auto nearest = std::ranges::min_element(traverses, {}, rankOf);
  if (nearest == traverses.end() || !graph.isReached(nearest->from) || !graph.leadsToGoal(nearest->to)) {
    return {{"apart", "No ground that leads to the goal is within 10 m of what is reached."}};
  }
  const Vec3 way = nearest->way.back() - nearest->way.front();
  std::vector<Reason> reasons{
      {"apart",
       "the ground that is reached comes nearest to the goal's: " + formatNumber(length(plan(way)), 2) +
           " m across and " + formatNumber(std::abs(way.z), 2) + (way.z < 0 ? " m down" : " m up"),
       nearest->way.front()}};
  for (Diagnosis& cause : diagnostician_.diagnose(*nearest)) reasons.push_back(std::move(cause.reason));
  return reasons;
}

}  // namespace navbake
