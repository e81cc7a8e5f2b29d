#include "bake/pipeline/sectors/join_sectors.h"

#include "bake/pipeline/anchors.h"
#include "bake/pipeline/finish.h"

namespace navbake {

SectorJoiner::SectorJoiner(std::span<const PreparedSector> sectors) : sectors_(sectors), incoming_(sectors.size()) {
  for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
    numbers_.emplace(sectors[sector].sector.name, sector);
    ends_.emplace_back(sectors[sector].crossings.size());
    for (std::size_t i = 0; i < sectors[sector].crossings.size(); ++i) {
      incoming_[sectors[sector].crossings[i].sector].emplace_back(sector, i);
    }
  }
}

void SectorJoiner::addCrossings(std::size_t sector, Draft& draft) {
  const PreparedSector& prepared = sectors_[sector];
  std::vector<std::pair<Vec3, NodeId*>> wanted;
  wanted.reserve(prepared.crossings.size() + incoming_[sector].size());
  for (std::size_t i = 0; i < prepared.crossings.size(); ++i) {
    wanted.emplace_back(prepared.crossings[i].link.route.front(), &ends_[sector][i].from);
  }
  for (const auto& [source, i] : incoming_[sector]) {
    wanted.emplace_back(sectors_[source].crossings[i].arrival, &ends_[source][i].to);
  }
  if (wanted.empty()) return;
  // A node is joined to its own room if it can be, and else it is in a doorway.
  for (const Surface& surface : {prepared.withDoorsShut(), prepared.ownSurface()}) {
    Candidates additions;
    Anchors anchors(draft.graph, surface, additions);
    for (const auto& [position, node] : wanted) {
      if (const auto spot = *node == kNoNode ? surface.locate(position) : std::nullopt) {
        *node = anchors.nodeAt({position, spot->cell});
      }
    }
    draft.take(std::move(additions));
  }

  // They were tested against both sides of their portals, which this sector does not have.
  Candidates crossings;
  for (std::size_t i = 0; i < prepared.crossings.size(); ++i) {
    const auto& [type, route, action] = prepared.crossings[i].link;
    Ends& ends = ends_[sector][i];
    if (ends.from == kNoNode) continue;
    ends.ghost = static_cast<NodeId>(draft.graph.nodes.size() + crossings.nodes.size());
    crossings.nodes.push_back({.position = route.back()});
    Edge edge{.to = ends.ghost, .type = type, .vias = {route.begin() + 1, route.end() - 1}};
    if (!isOnFoot(type)) edge.action = action;
    crossings.edges.push_back({ends.from, std::move(edge)});
  }
  draft.take(std::move(crossings));
}

void SectorJoiner::resolveGhosts(std::size_t sector, CompactGraph& graph) const {
  RecordWriter writer(graph.records);
  for (std::size_t i = 0; i < ends_[sector].size(); ++i) {
    const auto& [from, ghost, to] = ends_[sector][i];
    const SectorCrossing& crossing = sectors_[sector].crossings[i];
    if (from == kNoNode || to == kNoNode) continue;
    for (auto& entry : std::span(graph.edges).subspan(graph.nodes[from].firstEdge, graph.edgesOf(from).size())) {
      if (entry.leavesSector || entry.to != ghost) continue;
      Edge edge = graph.edge(entry);
      edge.to = to;
      edge.sector = sectors_[crossing.sector].sector.name;
      if (crossing.warp != Transform{}) edge.action.edit().warp = crossing.warp;
      if (!isOnFoot(edge.type)) edge.size = graph.head.agent.radius;
      entry = CompactGraph::entryOf(from, edge, writer);
    }
  }
}

std::vector<std::vector<bool>> SectorJoiner::nodesReached(std::span<const CompactGraph> graphs) const {
  std::vector<std::vector<bool>> reached;
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) {
    const PreparedSector& prepared = sectors_[sector];
    reached.emplace_back(graphs[sector].nodes.size());
    for (const NodeId node : nodesAtStarts(prepared.starts, graphs[sector], prepared.surface, prepared.zones)) {
      reached.back()[node] = true;
    }
  }
  markNodesReached(graphs, reached);
  return reached;
}

void SectorJoiner::finish(std::span<CompactGraph> graphs, bool prune) const {
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) resolveGhosts(sector, graphs[sector]);
  std::vector<std::vector<bool>> kept;
  if (prune) kept = nodesReached(graphs);
  std::vector<std::vector<NodeId>> numbers;
  for (std::size_t sector = 0; sector < graphs.size(); ++sector) {
    if (!prune) kept.emplace_back(graphs[sector].nodes.size(), true);
    for (const Ends& ends : ends_[sector]) {
      if (ends.ghost != kNoNode) kept[sector][ends.ghost] = false;
    }
    numbers.push_back(keepAndNumber(graphs[sector], kept[sector]));
  }
  for (CompactGraph& graph : graphs) {
    for (CompactGraph::EdgeEntry& edge : graph.edges) {
      if (edge.leavesSector) edge.to = numbers[numbers_.at(graph.edge(edge).sector)][edge.to];
    }
  }
}

}  // namespace navbake
