#include "bake/pipeline/sectors/join_sectors.h"

#include "bake/core/parallel.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/finish.h"

namespace navbake {
namespace {

/// Each item's number among those with its owner.
std::vector<std::uint32_t> numbersWithin(std::span<const std::uint32_t> owners, std::size_t ownerCount) {
  std::vector<std::uint32_t> counts(ownerCount);
  std::vector<std::uint32_t> numbers;
  numbers.reserve(owners.size());
  for (const std::uint32_t owner : owners) numbers.push_back(counts[owner]++);
  return numbers;
}

}  // namespace

SectorJoiner::SectorJoiner(std::span<const PreparedSector> sectors) : sectors_(sectors), incoming_(sectors.size()) {
  for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
    numbers_.emplace(sectors[sector].sector.name, sector);
    ends_.emplace_back(sectors[sector].crossings.size());
    for (std::size_t i = 0; i < sectors[sector].crossings.size(); ++i) {
      incoming_[sectors[sector].crossings[i].sector].emplace_back(sector, i);
    }
  }
}

void SectorJoiner::addCrossings(std::size_t sector, Graph& graph, const std::function<void(Candidates)>& take) {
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
    Anchors anchors(graph, surface, additions);
    for (const auto& [position, node] : wanted) {
      if (const auto spot = *node == kNoNode ? surface.locate(position) : std::nullopt) {
        *node = anchors.nodeAt({position, spot->cell});
      }
    }
    take(std::move(additions));
  }

  Candidates walks;
  for (std::size_t i = 0; i < prepared.crossings.size(); ++i) {
    const auto& [type, route, action] = prepared.crossings[i].link;
    Ends& ends = ends_[sector][i];
    if (ends.from == kNoNode) continue;
    ends.ghost = static_cast<NodeId>(graph.nodes.size());
    graph.nodes.push_back({.position = route.back()});
    Edge edge{.to = ends.ghost, .type = type, .vias = {route.begin() + 1, route.end() - 1}};
    if (isOnFoot(type)) {
      walks.edges.push_back({ends.from, std::move(edge)});
      continue;
    }
    // It was tested against both sides of its portal, which this sector does not have.
    edge.action = action;
    edge.cost = edge.length = lengthOf(travelled(graph, graph.nodes[ends.from], edge));
    graph.nodes[ends.from].edges.push_back(std::move(edge));
  }
  take(std::move(walks));
}

void SectorJoiner::resolveGhosts(std::size_t sector, Graph& graph) const {
  for (std::size_t i = 0; i < ends_[sector].size(); ++i) {
    const auto& [from, ghost, to] = ends_[sector][i];
    const SectorCrossing& crossing = sectors_[sector].crossings[i];
    if (from == kNoNode || to == kNoNode) continue;
    for (Edge& edge : graph.nodes[from].edges) {
      if (edge.leavesSector() || edge.to != ghost) continue;
      edge.to = to;
      edge.sector = sectors_[crossing.sector].sector.name;
      if (crossing.warp != Transform{}) edge.action.edit().warp = crossing.warp;
      if (!isOnFoot(edge.type)) edge.size = graph.agent.radius;
    }
  }
}

std::vector<std::vector<bool>> SectorJoiner::nodesReached(std::span<const Graph> graphs) const {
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

void SectorJoiner::finish(std::span<Graph> graphs, bool prune) const {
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
  for (Graph& graph : graphs) {
    for (Node& node : graph.nodes) {
      for (Edge& edge : node.edges) {
        if (edge.leavesSector()) edge.to = numbers[numbers_.at(edge.sector)][edge.to];
      }
    }
  }
}

std::vector<Graph> splitIntoSubsectors(Graph graph, const PreparedSector& prepared) {
  const std::vector<std::string>& names = prepared.sector.subsectors;
  std::vector<Graph> graphs;
  if (names.empty()) {
    graphs.push_back(std::move(graph));
    return graphs;
  }
  std::vector<Node> nodes = std::exchange(graph.nodes, {});
  const std::vector<Border> boundary = std::exchange(graph.boundary, {});
  std::vector<SurfaceCell> surface = std::exchange(graph.surface, {});
  const std::vector<Cover> cover = std::exchange(graph.cover, {});
  for (const std::string& name : names) graphs.emplace_back(graph).sector = name;
  const auto subsectorOf = [&](CellId cell) { return prepared.zones.of(prepared.surface.cells()[cell]).subsector; };
  const auto subsectorAt = [&](Vec3 feet) {
    const auto spot = prepared.surface.locate(feet);
    return spot ? subsectorOf(spot->cell) : 0;
  };
  for (const Cover& spot : cover) graphs[subsectorAt(spot.position)].cover.push_back(spot);
  const auto cellOwners =
      parallelMap(surface.size(), [&](std::size_t i) { return subsectorAt(meanCorner(surface[i].corners)); });
  const std::vector<std::uint32_t> cellNumbers = numbersWithin(cellOwners, names.size());
  for (std::size_t i = 0; i < surface.size(); ++i) {
    std::erase_if(surface[i].joins, [&](std::uint32_t other) { return cellOwners[other] != cellOwners[i]; });
    for (std::uint32_t& other : surface[i].joins) other = cellNumbers[other];
    graphs[cellOwners[i]].surface.push_back(std::move(surface[i]));
  }
  const auto owners = parallelMap(nodes.size(), [&](std::size_t i) { return subsectorAt(nodes[i].position); });
  const std::vector<NodeId> numbers = numbersWithin(owners, names.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (Edge& edge : nodes[i].edges) {
      if (owners[edge.to] != owners[i]) edge.sector = names[owners[edge.to]];
      edge.to = numbers[edge.to];
    }
    // Sight is stored within a section.
    std::vector<NodeId> seen;
    for (const auto [first, count] : nodes[i].sees) {
      for (NodeId other = first; other < first + count; ++other) {
        if (owners[other] == owners[i]) seen.push_back(numbers[other]);
      }
    }
    nodes[i].sees = runsOf(seen);
    graphs[owners[i]].nodes.push_back(std::move(nodes[i]));
  }
  // A wall bounds each subsector that a wide agent could touch it from.
  constexpr double kNear = 2;  // metres
  for (const Border& border : boundary) {
    prepared.surface.cellTree().forEach(boxAround(border.from, border.to).grown(kNear + graph.agent.radius),
                                        [&](CellId cell) {
                                          std::vector<Border>& own = graphs[subsectorOf(cell)].boundary;
                                          if (own.empty() || own.back() != border) own.push_back(border);
                                        });
  }
  // The first is for whatever is in no other, and may well be nothing.
  if (graphs[0].nodes.empty()) graphs.erase(graphs.begin());
  return graphs;
}

}  // namespace navbake
