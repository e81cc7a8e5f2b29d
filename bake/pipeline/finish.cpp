#include "bake/pipeline/finish.h"

#include <algorithm>
#include <map>

#include "bake/core/parallel.h"
#include "bake/pipeline/starts.h"

namespace navbake {

std::vector<std::optional<Spot>> locateNodes(const Graph& graph, const Surface& surface) {
  return parallelMap(graph.nodes.size(), [&](std::size_t i) {
    const auto cell = graph.nodes[i].inAir ? std::nullopt : surface.cellAt(graph.nodes[i].position);
    return cell ? std::optional(Spot{graph.nodes[i].position, *cell}) : std::nullopt;
  });
}

std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const Graph& graph, const Surface& surface,
                                  const Zones& zones) {
  if (starts.empty()) return {};
  // Whether the agent gets through a doorway or a portal is for the edges to say.
  const std::vector<bool> onFoot = cellsReachedFrom(starts, surface, [&](const Cell& from, const Cell& to) {
    if (zones.of(to).beyond) return false;
    return from.zone == to.zone || std::ranges::none_of(zones.of(to).doors, [&](std::uint32_t door) {
             return zones.doors()[door].oneWay || zones.doors()[door].isMovable();
           });
  });
  const auto spots = locateNodes(graph, surface);
  std::vector<NodeId> nodes;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (const auto& spot = spots[id]; spot && onFoot[spot->cell]) nodes.push_back(id);
  }
  return nodes;
}

void markNodesReached(std::span<const Graph> graphs, std::span<std::vector<bool>> marked) {
  std::map<std::string_view, std::size_t> sectors;
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) sectors.emplace(graphs[sector].sector, sector);
  std::vector<std::pair<std::size_t, NodeId>> waiting;
  const auto leave = [&](std::size_t sector, NodeId node) {
    for (const Edge& edge : graphs[sector].nodes[node].edges) {
      const std::size_t next = edge.leavesSector() ? sectors.at(edge.sector) : sector;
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

std::vector<NodeId> keepAndNumber(Graph& graph, const std::vector<bool>& kept) {
  std::vector<std::pair<Vec3, NodeId>> order;
  bool anySight = false;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (kept[id]) order.emplace_back(graph.nodes[id].position, id);
    anySight = anySight || !graph.nodes[id].sees.empty();
  }
  parallelSort(std::span(order), [](const auto& entry) { return ordered(entry.first); });
  std::vector<NodeId> numberOf(graph.nodes.size(), kNoNode);
  for (NodeId number = 0; number < order.size(); ++number) numberOf[order[number].second] = number;
  auto sight = anySight ? renumberedSight(graph.nodes, numberOf, order.size()) : std::vector<std::vector<NodeRun>>();
  parallelSort(std::span(graph.cover), [](const Cover& cover) { return ordered(cover.position); });
  // Edges lie in memory in the old order.
  parallelFor(graph.nodes.size(), [&](std::size_t id) {
    std::vector<Edge>& edges = graph.nodes[id].edges;
    std::erase_if(edges, [&](const Edge& edge) { return !edge.leavesSector() && !kept[edge.to]; });
    for (Edge& edge : edges) edge.to = edge.leavesSector() ? edge.to : numberOf[edge.to];
    const auto rank = [](const Edge& edge) { return std::tuple(std::string_view(edge.sector), edge.to, edge.type); };
    if (!std::ranges::is_sorted(edges, {}, rank)) std::ranges::stable_sort(edges, {}, rank);
  });
  // In place, since fresh memory for a large graph takes longer than the swaps.
  std::vector<NodeId> places = numberOf;
  for (NodeId id = 0; id < places.size(); ++id) {
    while (places[id] != kNoNode && places[id] != id) {
      const NodeId place = places[id];
      std::swap(graph.nodes[id], graph.nodes[place]);
      std::swap(places[id], places[place]);
    }
  }
  graph.nodes.resize(order.size());
  for (std::size_t number = 0; number < sight.size(); ++number) graph.nodes[number].sees = std::move(sight[number]);
  return numberOf;
}

}  // namespace navbake
