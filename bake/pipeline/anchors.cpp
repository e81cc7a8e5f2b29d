#include "bake/pipeline/anchors.h"

#include "bake/core/parallel.h"
#include "bake/pipeline/finish.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A new node gets this many walks, so that a path need not turn back to reach it.
constexpr std::size_t kMostWalks = 3;
/// Once a node is found, others are looked for in this many more cells.
constexpr int kFurtherCells = 8;

}  // namespace

Anchors::Anchors(const Graph& graph, const Surface& surface, Candidates& additions, Joins joins)
    : surface_(surface),
      additions_(additions),
      joins_(joins),
      oldCount_(static_cast<NodeId>(graph.nodes.size())),
      byCell_(surface.cells().size()) {
  const auto spots = locateNodes(graph, surface);
  for (NodeId node = 0; node < oldCount_; ++node) {
    if (const auto& spot = spots[node]) byCell_[spot->cell].push_back({node, *spot});
  }
}

std::vector<Anchors::Anchor> Anchors::nearestIn(CellId cell, Vec3 position, Joins among) const {
  const auto counts = [&](const Anchor& anchor) { return among == Joins::kAnyNodes || anchor.node < oldCount_; };
  const std::span all(byCell_[cell].begin(), std::ranges::partition_point(byCell_[cell], counts));
  std::vector<Anchor> nearest(std::min(kMostWalks, all.size()));
  const auto rank = [&](const Anchor& anchor) {
    return std::pair(distance(anchor.spot.position, position), anchor.node);
  };
  std::ranges::partial_sort_copy(all, nearest, {}, rank, rank);
  return nearest;
}

NodeId Anchors::nodeAt(const Spot& spot) {
  constexpr double kSamePlace = 1e-6;  // metres
  if (const auto nearest = nearestIn(spot.cell, spot.position, Joins::kAnyNodes);
      !nearest.empty() && distance(nearest[0].spot.position, spot.position) < kSamePlace) {
    return nearest[0].node;
  }
  const NodeId node = oldCount_ + static_cast<NodeId>(additions_.nodes.size());
  additions_.nodes.push_back({.position = spot.position});
  join(node, spot);
  byCell_[spot.cell].push_back({node, spot});
  return node;
}

void Anchors::join(NodeId node, const Spot& spot) {
  std::vector<Anchor> near;
  int further = kFurtherCells;
  walkToNearest(spot, surface_, [&](CellId cell) {
    append(near, nearestIn(cell, spot.position, joins_));
    return !near.empty() && --further == 0 ? std::optional(spot) : std::nullopt;
  });
  if (near.empty()) return;
  const Anchor first = near[0];
  std::ranges::stable_sort(near, {},
                           [&](const Anchor& anchor) { return distance(anchor.spot.position, spot.position); });
  std::vector<Vec2> headings;
  for (std::size_t i = 0; i < near.size() && headings.size() < kMostWalks; ++i) {
    // A node in much the same direction as a nearer one is reached by way of that.
    const Vec2 heading = normalized(plan(near[i].spot.position - spot.position));
    const bool shadowed = std::ranges::any_of(headings, [&](Vec2 taken) { return dot(taken, heading) > 0.8; });
    if (shadowed || !surface_.walksStraight(spot, near[i].spot)) continue;
    additions_.edges.push_back({node, {.to = near[i].node}, true});
    headings.push_back(heading);
  }
  if (const auto walk = headings.empty() ? walkBetween(spot, first.spot, surface_) : std::nullopt) {
    additions_.edges.push_back({node, {.to = first.node, .vias = viasOf(*walk)}, true});
  }
}

Candidates markZones(const Graph& graph, const Surface& shut) {
  Candidates additions;
  const std::vector<Cell>& cells = shut.cells();
  if (std::ranges::all_of(cells, [](const Cell& cell) { return cell.zone == 0; })) return additions;
  Anchors anchors(graph, shut, additions);
  const auto areaOf = [&](CellId cell) { return signedArea(cells[cell].corners); };
  for (const std::vector<CellId>& patch : patchesOf(shut)) {
    const CellId largest = std::ranges::max(patch, {}, areaOf);
    const bool speck = areaOf(largest) < std::pow(shut.agent().radius / 2, 2);
    if (speck || std::ranges::any_of(patch, [&](CellId cell) { return anchors.hasNodeIn(cell); })) continue;
    anchors.nodeAt(shut.spotIn(largest, plan(centroid(cells[largest].corners))));
  }
  return additions;
}

Candidates attachLinks(const Graph& graph, const std::vector<Link>& links, const Surface& shut) {
  Candidates additions;
  if (links.empty()) return additions;
  Anchors anchors(graph, shut, additions);
  for (const auto& [type, route, action] : links) {
    const auto from = shut.cellAt(route.front());
    const auto to = shut.cellAt(route.back());
    if (!from || !to) continue;  // beyond a door that no start gets through
    const NodeId first = anchors.nodeAt({route.front(), *from});
    const NodeId last = anchors.nodeAt({route.back(), *to});
    Edge edge{.to = last, .type = type, .vias = {route.begin() + 1, route.end() - 1}, .action = action};
    additions.edges.push_back({first, std::move(edge)});
  }
  return additions;
}

}  // namespace navbake
