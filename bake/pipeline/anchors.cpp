#include "bake/pipeline/anchors.h"

#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A new node gets this many walks, so that a path need not turn back to reach it.
constexpr std::size_t kMostWalks = 3;
/// Once a node is found, others are looked for in this many more cells.
constexpr int kFurtherCells = 8;
/// A longer walk is added only if no node is much nearer, in metres.
constexpr double kLongWalk = 30;

}  // namespace

void Anchors::add(const Spot& spot) {
  const auto node = static_cast<NodeId>(anchors_.size());
  anchors_.push_back(
      {spot.position, spot.cell, spot.cell == kNoCell ? kNoNode : std::exchange(latest_[spot.cell], node)});
}

void Anchors::appendNearestIn(CellId cell, Vec3 position, std::vector<NodeId>& nodes) const {
  struct Ranked {
    double away = 0;
    NodeId node = 0;
    auto operator<=>(const Ranked&) const = default;
  };
  InlineVector<Ranked, kMostWalks + 1> nearest;
  for (NodeId node = latest_[cell]; node != kNoNode; node = anchors_[node].earlier) {
    nearest.push_back({distance(anchors_[node].position, position), node});
    std::ranges::rotate(std::upper_bound(nearest.begin(), nearest.end() - 1, nearest.back()), nearest.end() - 1,
                        nearest.end());
    if (nearest.size() > kMostWalks) nearest.pop_back();
  }
  for (const auto& each : nearest) nodes.push_back(each.node);
}

NodeId Anchors::nodeAt(const Spot& spot) {
  constexpr double kSamePlace = 1e-6;  // metres
  std::vector<NodeId> nearest;
  appendNearestIn(spot.cell, spot.position, nearest);
  if (!nearest.empty() && distance(anchors_[nearest[0]].position, spot.position) < kSamePlace) return nearest[0];
  const auto node = static_cast<NodeId>(anchors_.size());
  additions_.nodes.push_back({.position = spot.position});
  join(node, spot);
  add(spot);
  return node;
}

NodeId Anchors::addApart(Vec3 position) {
  additions_.nodes.push_back({.position = position});
  add({position, kNoCell});
  return static_cast<NodeId>(anchors_.size() - 1);
}

void Anchors::join(NodeId node, const Spot& spot) {
  std::vector<NodeId> near;
  int further = kFurtherCells;
  walkToNearest(spot, surface_, [&](CellId cell) {
    appendNearestIn(cell, spot.position, near);
    return !near.empty() && --further == 0 ? std::optional(spot) : std::nullopt;
  });
  if (near.empty()) return;

  const NodeId first = near[0];
  const auto distanceTo = [&](NodeId other) { return distance(anchors_[other].position, spot.position); };
  std::ranges::stable_sort(near, {}, distanceTo);
  // Otherwise each link's end along a very long cell would get a walk to the far end.
  const double longest = std::max(kLongWalk, 4 * distanceTo(near[0]));
  std::vector<Vec2> headings;
  for (std::size_t i = 0; i < near.size() && headings.size() < kMostWalks && distanceTo(near[i]) <= longest; ++i) {
    // A node in much the same direction as a nearer one is reached by way of that.
    const Vec2 heading = normalized(plan(anchors_[near[i]].position - spot.position));
    const bool shadowed = std::ranges::any_of(headings, [&](Vec2 taken) { return dot(taken, heading) > 0.8; });
    if (shadowed || !surface_.walksStraight(spot, anchors_[near[i]].spot())) continue;
    additions_.edges.push_back({node, {.to = near[i]}, true});
    headings.push_back(heading);
  }
  if (const auto walk = headings.empty() ? walkBetween(spot, anchors_[first].spot(), surface_) : std::nullopt) {
    additions_.edges.push_back({node, {.to = first, .vias = viasOf(*walk)}, true});
  }
}

}  // namespace navbake
