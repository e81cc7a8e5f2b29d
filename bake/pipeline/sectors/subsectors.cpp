#include "bake/pipeline/sectors/subsectors.h"

#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// Each item's number among those with its owner.
std::vector<std::uint32_t> numbersWithin(std::span<const std::uint32_t> owners, std::size_t ownerCount) {
  std::vector<std::uint32_t> counts(ownerCount);
  return listOf(owners, [&](std::uint32_t owner) { return counts[owner]++; });
}

std::vector<Graph> subsectorsOf(Graph graph, const PreparedSector& prepared) {
  const std::vector<std::string>& names = prepared.sector.subsectors;
  std::vector<Graph> graphs;
  std::vector<Node> nodes = std::exchange(graph.nodes, {});
  const std::vector<Border> boundary = std::exchange(graph.boundary, {});
  std::vector<SurfaceCell> surface = std::exchange(graph.surface, {});
  const std::vector<Cover> cover = std::exchange(graph.cover, {});
  for (const std::string& name : names) graphs.emplace_back(graph).sector = name;
  const auto subsectorOf = [&](CellId cell) { return prepared.zones.of(prepared.surface.cells()[cell]).subsector; };
  const auto subsectorAt = [&](Vec3 feet) {
    const auto cell = prepared.surface.cellAt(feet);
    return cell ? subsectorOf(*cell) : 0;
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

}  // namespace

std::vector<CompactGraph> splitIntoSubsectors(CompactGraph graph, const PreparedSector& prepared) {
  std::vector<CompactGraph> parts;
  if (prepared.sector.subsectors.empty()) {
    parts.push_back(std::move(graph));
    return parts;
  }
  for (Graph& part : subsectorsOf(std::exchange(graph, {}).whole(), prepared)) {
    parts.emplace_back(std::exchange(part, {}));
  }
  return parts;
}

}  // namespace navbake
