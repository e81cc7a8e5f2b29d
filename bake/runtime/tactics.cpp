#include "bake/runtime/tactics.h"

#include <numbers>

#include "bake/model/graph_faults.h"
#include "bake/runtime/search/query_filter.h"

namespace navbake {
namespace {

// In metres.
constexpr double kUsualCoverReach = 20;
constexpr double kNearestThreat = 3;
constexpr double kBlindCoverPenalty = 6;

/// So that one question takes a bounded time.
constexpr std::size_t kMostPathsTried = 24;

/// Asks `costOf` of the candidates in the order of their lower bounds, until none can beat the best.
template <class CostOf>
std::optional<std::pair<double, std::uint32_t>> cheapestOf(std::vector<std::pair<double, std::uint32_t>> candidates,
                                                           CostOf costOf) {
  std::ranges::sort(candidates);
  std::pair<double, std::uint32_t> best{kInfinity, 0};
  for (std::size_t i = 0; i < candidates.size() && candidates[i].first < best.first; ++i) {
    if (i >= kMostPathsTried * (best.first < kInfinity ? 1 : 4)) break;
    if (const double cost = costOf(candidates[i].second); cost < best.first) best = {cost, candidates[i].second};
  }
  return best.first < kInfinity ? std::optional(best) : std::nullopt;
}

}  // namespace

std::span<const Cover> Tactics::cover() const { return graph_->store().cover; }

bool Tactics::shields(const Cover& cover, Vec3 threat) const {
  const Frame& frame = graph_->frame();
  const Vec3 way = frame.toWorking(threat - cover.position);
  const Vec2 facing = plan(frame.toWorking(cover.facing));
  const double degrees = std::atan2(cross(facing, plan(way)), dot(facing, plan(way))) * 180 / std::numbers::pi;
  // What is low hides nothing from a threat that looks down over it.
  const double steepest = cover.height == CoverHeight::kLow ? 0.2 : 0.5;
  return degrees <= cover.left && -degrees <= cover.right && way.z <= steepest * length(plan(way)) &&
         dot(plan(way), normalized(facing)) > 2 * graph_->agent().radius;
}

std::optional<CoverChoice> Tactics::bestCover(const CoverRequest& request) {
  const runtime::Store& store = graph_->store();
  const double units = store.frame.unitsPerMetre;
  const auto start = request.from.node != kNoNode ? graph_->locationOf(request.from.node)
                                                  : graph_->locate(request.from, request.actor);
  if (!start || !isInRange(request.threat)) return std::nullopt;
  const Vec3 here = store.frame.toWorking(start->position);
  const double reach = request.within > 0 ? request.within / units : kUsualCoverReach;
  const auto penaltyOf = [&](std::uint32_t i) {
    const Cover& spot = store.cover[i];
    return spot.looksOver || spot.lookLeft || spot.lookRight ? 0 : kBlindCoverPenalty * units;
  };
  const double rate = runtime::QueryFilter(store, request.actor).leastRate();
  std::vector<std::pair<double, std::uint32_t>> candidates;
  store.coverTree.forEachNear(Box3{here, here}.grown(reach), [&](std::uint32_t i) {
    const Cover& spot = store.cover[i];
    const double apart = distance(spot.position, start->position);
    if (apart <= reach * units && distance(spot.position, request.threat) >= kNearestThreat * units &&
        shields(spot, request.threat) && (!request.allows || request.allows(spot))) {
      candidates.emplace_back(rate * apart + penaltyOf(i), i);
    }
  });
  const auto placeOf = [&](std::uint32_t i) {
    return PathEnd{store.cover[i].position, store.sectorNames[store.coverSectors[i]]};
  };
  const auto best = cheapestOf(std::move(candidates), [&](std::uint32_t i) {
    const bool found = planner_.find({*start, placeOf(i), request.actor, Search::kQuick}) == PathStatus::kFound;
    return found ? planner_.path().cost + penaltyOf(i) : kInfinity;
  });
  if (!best) return std::nullopt;
  return CoverChoice{&store.cover[best->second], placeOf(best->second), best->first - penaltyOf(best->second)};
}

bool Tactics::hasSight() const { return graph_->store().hasSight; }

bool Tactics::sees(NodeId a, NodeId b) const { return hasSight() && graph_->store().sees(a, b); }

double Tactics::exposureOf(NodeId node) const {
  return node < graph_->nodeCount() ? graph_->store().nodes[node].exposure : 0;
}

bool Tactics::sees(const PathEnd& a, const PathEnd& b) const {
  if (graph_->walksStraight(a, b)) return true;
  const auto one = hasSight() ? graph_->closestNode(a) : std::nullopt;
  const auto other = one ? graph_->closestNode(b) : std::nullopt;
  return one && other && sees(*one, *other);
}

std::optional<ThrowChoice> Tactics::bestThrow(const PathEnd& from, const PathEnd& target, const Actor& actor) {
  const runtime::Store& store = graph_->store();
  const auto start = graph_->locate(from, actor);
  const auto goal = graph_->locate(target);
  if (!start || !goal) return std::nullopt;
  const double units = store.frame.unitsPerMetre;
  const runtime::Estimate toStart(runtime::QueryFilter(store, actor), store.frame.toWorking(start->position));
  const auto throwCostOf = [&](EdgeId edge) { return store.edges[edge].price * actor.throwBias() * units; };
  std::vector<std::pair<double, std::uint32_t>> candidates;
  for (const EdgeId edge : store.throws) {
    if (!store.isWhole(edge)) continue;
    const NodeId landing = store.edges[edge].to;
    if (distance(store.nodes[landing].position, store.frame.toWorking(goal->position)) <= store.blast &&
        throwCostOf(edge) < kInfinity && graph_->walksStraight(PathEnd::at(landing), *goal)) {
      const bool bounded = store.shortcuts.entrances.empty();
      candidates.emplace_back(
          throwCostOf(edge) + (bounded ? toStart(store.nodes[store.edges[edge].from].position) * units : 0), edge);
    }
  }
  const auto best = cheapestOf(std::move(candidates), [&](EdgeId edge) {
    const bool found = planner_.find({*start, PathEnd::at(store.edges[edge].from), actor}) == PathStatus::kFound;
    return found ? planner_.path().cost + throwCostOf(edge) : kInfinity;
  });
  if (!best) return std::nullopt;
  return ThrowChoice{best->second, store.edges[best->second].from, store.edges[best->second].details, best->first};
}

}  // namespace navbake
