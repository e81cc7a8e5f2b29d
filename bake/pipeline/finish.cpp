#include "bake/pipeline/finish.h"

#include <algorithm>
#include <map>

#include "bake/core/parallel.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/starts.h"

namespace navbake {

namespace {

/// Gives Node::sees the nodes' new numbers, before they take them.
void renumberSight(CompactGraph& graph, std::span<const NodeId> numbers) {
  if (std::ranges::none_of(graph.nodes, &CompactGraph::NodeEntry::hasSight)) return;
  std::vector<std::vector<NodeId>> later(numbers.size());
  std::vector<Node> nodes =
      parallelMap(numbers.size(), [&](std::size_t id) { return graph.nodeLessEdges(static_cast<NodeId>(id)); });
  for (NodeId id = 0; id < nodes.size(); ++id) {
    for (const auto [first, size] : std::exchange(nodes[id].sees, {})) {
      for (const NodeId other : numbers.subspan(first, size)) {
        const auto [lower, higher] = std::minmax(numbers[id], other);
        if (higher != kNoNode) later[lower].push_back(higher);
      }
    }
  }
  RecordWriter writer(graph.records);
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (numbers[id] == kNoNode) continue;
    std::ranges::sort(later[numbers[id]]);
    nodes[id].sees = runsOf(std::exchange(later[numbers[id]], {}));
    graph.nodes[id] = CompactGraph::entryOf(nodes[id], writer);
  }
}

/// For each of `count` items, its number in the order of position, or kNoNode if positionOf gives it none.
template <class PositionOf>
std::vector<std::uint32_t> numbersByPosition(std::size_t count, PositionOf positionOf) {
  std::vector<std::pair<Vec3, std::uint32_t>> order;
  order.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    if (const std::optional<Vec3> position = positionOf(i)) order.emplace_back(*position, i);
  }
  std::ranges::sort(order, {}, [](const auto& entry) { return std::pair(ordered(entry.first), entry.second); });
  std::vector<std::uint32_t> numbers(count, kNoNode);
  for (std::uint32_t number = 0; number < order.size(); ++number) numbers[order[number].second] = number;
  return numbers;
}

}  // namespace

std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const CompactGraph& graph, const Surface& surface,
                                  const Zones& zones) {
  if (starts.empty()) return {};
  // Whether the agent gets through a doorway or a portal is for the edges to say.
  const std::vector<bool> onFoot = cellsReachedFrom(starts, surface, [&](const Cell& from, const Cell& to) {
    if (zones.of(to).beyond) return false;
    return from.zone == to.zone || std::ranges::none_of(zones.of(to).doors, [&](std::uint32_t door) {
             return zones.doors()[door].oneWay || zones.doors()[door].isMovable();
           });
  });
  const std::vector<CellId> cells = cellsOfNodes(graph.nodes, surface);
  std::vector<NodeId> nodes;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (cells[id] != kNoCell && onFoot[cells[id]]) nodes.push_back(id);
  }
  return nodes;
}

void markNodesReached(std::span<const CompactGraph> graphs, std::span<std::vector<bool>> marked) {
  std::map<std::string_view, std::size_t> sectors;
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) sectors.emplace(graphs[sector].head.sector, sector);
  std::vector<std::pair<std::size_t, NodeId>> waiting;
  const auto leave = [&](std::size_t sector, NodeId node) {
    for (const auto& edge : graphs[sector].edgesOf(node)) {
      const std::size_t next = edge.leavesSector ? sectors.at(graphs[sector].edge(edge).sector) : sector;
      if (marked[next][edge.to] || !carriesAgent(edge.type)) continue;
      marked[next][edge.to] = true;
      waiting.emplace_back(next, edge.to);
    }
  };
  // Most are marked already, and are quickest to visit in order.
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) {
    for (NodeId node = 0; node < marked[sector].size(); ++node) {
      if (marked[sector][node]) leave(sector, node);
    }
  }
  while (!waiting.empty()) {
    const auto [sector, node] = waiting.back();
    waiting.pop_back();
    leave(sector, node);
  }
}

std::vector<NodeId> keepAndNumber(CompactGraph& graph, const std::vector<bool>& kept) {
  std::vector<NodeId> numbers = numbersByPosition(
      graph.nodes.size(), [&](NodeId id) { return kept[id] ? std::optional(graph.nodes[id].position) : std::nullopt; });
  renumberSight(graph, numbers);
  moveToPlaces(graph.nodes, numbers);
  graph.nodes.resize(static_cast<std::size_t>(std::ranges::count(kept, true)));
  moveToPlaces(graph.cover, numbersByPosition(graph.cover.size(),
                                              [&](std::uint32_t i) { return graph.coverAt(graph.cover[i]).position; }));

  for (CompactGraph::EdgeEntry& edge : graph.edges) {
    edge.from = numbers[edge.from];
    if (!edge.leavesSector) edge.to = numbers[edge.to];
    if (edge.from == kNoNode) edge.to = kNoNode;
  }
  graph.groupEdges();
  const auto before = [&](const CompactGraph::EdgeEntry& a, const CompactGraph::EdgeEntry& b) {
    const int sectors = a.leavesSector || b.leavesSector ? graph.edge(a).sector.compare(graph.edge(b).sector) : 0;
    return sectors != 0 ? sectors < 0 : std::pair(a.to, a.type) < std::pair(b.to, b.type);
  };
  // By insertion, which is stable and needs no buffer.
  for (auto edge = graph.edges.begin(); edge != graph.edges.end(); ++edge) {
    const auto first = graph.edges.begin() + graph.nodes[edge->from].firstEdge;
    std::rotate(std::upper_bound(first, edge, *edge, before), edge, edge + 1);
  }
  return numbers;
}

}  // namespace navbake
