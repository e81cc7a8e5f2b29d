#include "bake/pipeline/network.h"

#include <algorithm>
#include <queue>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {

NodeId Network::add(const Spot& spot) {
  spots_.push_back(spot);
  neighbours_.emplace_back().reserve(8);
  components_.add();
  distances_.push_back(kInfinity);
  return static_cast<NodeId>(spots_.size() - 1);
}

void Network::link(NodeId a, NodeId b) {
  if (neighbours_[a].size() > neighbours_[b].size()) std::swap(a, b);
  if (a == b || std::ranges::find(neighbours_[a], b) != neighbours_[a].end()) return;
  neighbours_[a].push_back(b);
  neighbours_[b].push_back(a);
  components_.join(a, b);
}

bool Network::hasPathWithin(NodeId a, NodeId b, double limit) {
  if (a == b) return true;
  if (components_.find(a) != components_.find(b)) return false;
  if (limit == kInfinity) return true;
  const auto gap = [&](NodeId from, NodeId to) {
    return distance(plan(spots_[from].position), plan(spots_[to].position));
  };
  // A*, by the least length that a path through the node can have.
  std::priority_queue<std::pair<double, NodeId>, std::vector<std::pair<double, NodeId>>, std::greater<>> open;
  std::vector<NodeId> touched{a};
  distances_[a] = 0;
  open.emplace(gap(a, b), a);
  while (!open.empty() && distances_[b] == kInfinity) {
    const auto [estimate, node] = open.top();
    open.pop();
    if (estimate > distances_[node] + gap(node, b)) continue;  // reached by a shorter way since
    for (const NodeId next : neighbours_[node]) {
      const double travelled = distances_[node] + gap(node, next);
      if (travelled >= distances_[next] || travelled + gap(next, b) > limit) continue;
      distances_[next] = travelled;
      touched.push_back(next);
      open.emplace(travelled + gap(next, b), next);
    }
  }
  const bool found = distances_[b] < kInfinity;
  for (const NodeId node : touched) distances_[node] = kInfinity;
  return found;
}

void Network::linkThrough(NodeId a, const Spot& gate, NodeId b, double longest) {
  if (surface_.walksStraight(spots_[a], spots_[b])) {
    linkInSteps(a, b, longest);
    return;
  }
  const NodeId middle = add(gate);
  linkInSteps(a, middle, longest);
  linkInSteps(middle, b, longest);
}

void Network::linkInSteps(NodeId a, NodeId b, double longest) {
  const Spot end = spots_[b];
  // Halving keeps the limit on hilly ground too, where a link is longer than it looks from above.
  const double size = distance(spots_[a].position, end.position);
  const double parts = std::ceil(size / longest);
  const Vec2 between = mix(plan(spots_[a].position), plan(end.position), std::floor(parts / 2) / std::max(parts, 1.0));
  const bool divisible = parts > 1 && distance(plan(spots_[a].position), plan(end.position)) > longest / 8;
  const auto middle = divisible ? surface_.walkTo(spots_[a], between) : std::nullopt;
  if (!middle) {
    link(a, b);
    return;
  }
  const NodeId node = add(*middle);
  linkInSteps(a, node, longest);
  linkInSteps(node, b, longest);
}

Candidates Network::nodesAndWalks() const {
  Candidates result;
  result.nodes.reserve(spots_.size());
  result.walks.reserve(totalSize(neighbours_, std::identity()) / 2);
  for (NodeId id = 0; id < spots_.size(); ++id) {
    result.nodes.push_back({.position = spots_[id].position});
    for (const NodeId other : neighbours_[id]) {
      if (other > id) result.walks.emplace_back(id, other);
    }
  }
  return result;
}

Candidates Network::candidates() const {
  Candidates result = nodesAndWalks();
  for (const auto& [from, to] : std::exchange(result.walks, {})) result.edges.push_back({from, {.to = to}, true});
  return result;
}

std::vector<Vec3> viasBetween(const Spot& from, const Spot& to, const Surface& surface) {
  // Searched from the far end, so that the way can be read off from the near one.
  std::map<CellId, std::pair<CellId, Vec2>> onward{{to.cell, {}}};
  for (std::queue<CellId> waiting({to.cell}); !waiting.empty() && !onward.contains(from.cell); waiting.pop()) {
    for (const auto& [beyond, right, left] : surface.cells()[waiting.front()].passages) {
      if (onward.try_emplace(beyond, waiting.front(), mix(right, left, 0.5)).second) waiting.push(beyond);
    }
  }
  std::vector<Vec3> vias;
  for (CellId cell = from.cell; cell != to.cell && onward.contains(cell); cell = onward[cell].first) {
    vias.push_back(surface.spotIn(cell, onward[cell].second).position);
  }
  return vias;
}

Setting maxNodesSetting() {
  return {"max-nodes", 5e6, 1, 1e9, "Refuse a spacing that would make more nodes than this"};
}

void requireFewEnoughNodes(const Context& context, const std::string& method, double areaEach) {
  double area = 0;
  for (const Cell& cell : context.surface.cells()) area += signedArea(cell.corners);
  const double most = context.settings.at("max-nodes");
  if (area / areaEach <= most) return;
  throw InputError(method + ": a spacing of " + formatExact(context.settings.at("spacing")) + " m on " +
                   formatNumber(area, 0) + " square metres would make about " + formatNumber(area / areaEach, 0) +
                   " nodes, and the limit is " + formatNumber(most, 0) + "; raise --" + method + "-spacing or --" +
                   method + "-max-nodes");
}

}  // namespace navbake
