#include "bake/pipeline/finish.h"

#include <algorithm>
#include <tuple>

#include "bake/core/parallel.h"
#include "bake/pipeline/starts.h"

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

std::vector<std::optional<Spot>> locateNodes(const Graph& graph, const Surface& surface) {
  return parallelMap(graph.nodes.size(), [&](std::size_t i) { return surface.locate(graph.nodes[i].position); });
}

auto ordered(Vec3 p) { return std::tuple(p.x, p.y, p.z); }

}  // namespace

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

std::vector<NodeId> keepAndNumber(Graph& graph, const std::vector<bool>& kept) {
  std::vector<NodeId> order;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (kept[id]) order.push_back(id);
  }
  std::ranges::stable_sort(order, {}, [&](NodeId id) { return ordered(graph.nodes[id].position); });
  std::vector<NodeId> numberOf(graph.nodes.size());
  for (NodeId number = 0; number < order.size(); ++number) numberOf[order[number]] = number;
  std::vector<Node> nodes;
  nodes.reserve(order.size());
  for (const NodeId id : order) {
    std::vector<Edge>& edges = nodes.emplace_back(std::move(graph.nodes[id])).edges;
    std::erase_if(edges, [&](const Edge& edge) { return !edge.leavesSector() && !kept[edge.to]; });
    for (Edge& edge : edges) edge.to = edge.leavesSector() ? edge.to : numberOf[edge.to];
    std::ranges::stable_sort(
        edges, {}, [](const Edge& edge) { return std::tuple(std::string_view(edge.sector), edge.to, edge.type); });
  }
  graph.nodes = std::move(nodes);
  return numberOf;
}

std::vector<Border> boundaryOf(const Graph& graph, const Surface& surface, std::span<const ImpliedBorder> implied) {
  std::vector<Spot> spots;
  for (const auto& spot : locateNodes(graph, surface)) {
    if (spot) spots.push_back(*spot);
  }
  const std::vector<bool> served = cellsReachedFrom(spots, surface);
  const AgentProfile& agent = surface.agent();
  // The corner of a room is 1.4 radii from where the agent stands; a sharper one, more.
  const double reach = 2 * agent.radius + 0.1;
  const double rise = agent.step + reach;
  auto boundary = parallelCollect<Border>(surface.boundary().size(), [&](std::size_t i, std::vector<Border>& out) {
    const Border& border = surface.boundary()[i];
    const Box3 box = boxAround(border.from, border.to);
    bool near = false;
    std::vector<GroundSpan> spans;
    surface.cellTree().forEach(column(plan(box).grown(reach), box.lo.z - rise, box.hi.z + rise), [&](CellId cell) {
      if (near || !served[cell]) return;
      // Two rounds of nearest points settle closely enough between a segment and a convex polygon.
      const std::vector<Vec3>& corners = surface.cells()[cell].corners;
      Vec3 onBorder = mix(border.from, border.to, 0.5);
      Vec2 onCell;
      for (int round = 0; round < 2; ++round) {
        onCell = nearestInConvex(corners, plan(onBorder));
        onBorder = mix(border.from, border.to, nearestFraction(onCell, plan(border.from), plan(border.to)));
      }
      if (distance(onCell, plan(onBorder)) > reach) return;
      // The ground must lead there: the top of a crate is near the floor, but does not bound it.
      const Vec2 along = plan(border.to - border.from);
      const Vec2 inside =
          plan(mix(onBorder, mix(border.from, border.to, 0.5), 0.02)) + leftOf(normalized(along)) * kShortest;
      spans.clear();
      near = cross(along, onCell - plan(border.from)) > 0 &&
             surface.ground().follow(surface.spotIn(cell, onCell).position, inside, agent.step, spans) &&
             std::abs(spans.back().to.z - onBorder.z) <= agent.step + kCrack;
    });
    if (near) out.push_back(border);
  });
  for (const auto& [border, cell] : implied) {
    if (served[cell]) boundary.push_back(border);
  }
  std::ranges::sort(boundary, {}, [](const Border& b) { return std::tuple(ordered(b.from), ordered(b.to), b.kind); });
  return boundary;
}

}  // namespace navbake
