#include "bake/pipeline/finish.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

std::vector<std::optional<Spot>> locateNodes(const Graph& graph, const Surface& surface) {
  return parallelMap(graph.nodes.size(), [&](std::size_t i) {
    return graph.nodes[i].inAir ? std::nullopt : surface.locate(graph.nodes[i].position);
  });
}

std::vector<bool> cellsServedBy(const Graph& graph, const Surface& surface) {
  std::vector<Spot> spots;
  for (const auto& spot : locateNodes(graph, surface)) {
    if (spot) spots.push_back(*spot);
  }
  return cellsReachedFrom(spots, surface);
}

/// As edges are priced there.
double multiplierIn(const Zone& zone, const Properties& settings) {
  const auto factor = [&](bool applies, const char* name) {
    const auto found = settings.find(name);
    return applies && found != settings.end() ? parseNumber(found->second).value_or(1) : 1;
  };
  return zone.multiplier * factor(zone.water != Water::kDry, "cost.wade-factor") *
         factor(groundIn(zone) == EdgeType::kCrouch, "cost.crouch-factor");
}

auto ordered(Vec3 p) { return std::tuple(p.x, p.y, p.z); }

}  // namespace

std::vector<bool> cellsWalkedToFrom(std::span<const Spot> starts, const Surface& surface, const Zones& zones) {
  // Whether the agent gets through a doorway or a portal is for the edges to say.
  return cellsReachedFrom(starts, surface, [&](const Cell& from, const Cell& to) {
    if (zones.of(to).beyond) return false;
    return from.zone == to.zone || std::ranges::none_of(zones.of(to).doors, [&](std::uint32_t door) {
             return zones.doors()[door].oneWay || zones.doors()[door].isMovable();
           });
  });
}

std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const Graph& graph, const Surface& surface,
                                  const Zones& zones) {
  if (starts.empty()) return {};
  const std::vector<bool> onFoot = cellsWalkedToFrom(starts, surface, zones);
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
      if (marked[next][edge.to] || edge.type == EdgeType::kGrenade) continue;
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

void forEachCellBoundedBy(const Border& border, const Surface& surface, const std::function<bool(CellId)>& isWanted,
                          const std::function<void(CellId)>& visit) {
  const AgentProfile& agent = surface.agent();
  // The corner of a room is 1.4 radii from where the agent stands; a sharper one, more.
  const double reach = 2 * agent.radius + 0.1;
  const double rise = agent.step + reach;
  const Box3 box = boxAround(border.from, border.to);
  std::vector<GroundSpan> spans;
  surface.cellTree().forEach(column(plan(box).grown(reach), box.lo.z - rise, box.hi.z + rise), [&](CellId cell) {
    if (!isWanted(cell)) return;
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
    if (cross(along, onCell - plan(border.from)) > 0 &&
        surface.ground().follow(surface.spotIn(cell, onCell).position, inside, agent.step, spans) &&
        std::abs(spans.back().to.z - onBorder.z) <= agent.step + kCrack) {
      visit(cell);
    }
  });
}

void sortBorders(std::vector<Border>& borders) {
  parallelSort(std::span(borders), [](const Border& b) { return std::tuple(ordered(b.from), ordered(b.to), b.kind); });
}

std::vector<Border> boundaryOf(const Graph& graph, const Surface& surface, std::span<const ImpliedBorder> implied) {
  const std::vector<bool> served = cellsServedBy(graph, surface);
  auto boundary = parallelCollect<Border>(surface.boundary().size(), [&](std::size_t i, std::vector<Border>& out) {
    bool near = false;
    forEachCellBoundedBy(
        surface.boundary()[i], surface, [&](CellId cell) { return !near && served[cell]; },
        [&](CellId) { near = true; });
    if (near) out.push_back(surface.boundary()[i]);
  });
  for (const auto& [border, cell] : implied) {
    if (served[cell]) boundary.push_back(border);
  }
  sortBorders(boundary);
  return boundary;
}

EdgeType groundIn(const Zone& zone) {
  if (!zone.doors.empty()) return EdgeType::kDoor;
  if (zone.low) return EdgeType::kCrouch;
  return zone.water == Water::kDry ? EdgeType::kWalk : EdgeType::kWade;
}

void describeGround(Graph& graph, const Surface& surface, const Zones& zones) {
  const std::vector<Cell>& cells = surface.cells();
  std::vector<bool> kept = cellsServedBy(graph, surface);
  std::erase_if(graph.cover, [&](const Cover& cover) {
    const auto spot = surface.locate(cover.position);
    return !spot || !kept[spot->cell];
  });
  if (std::ranges::any_of(graph.nodes, [](const Node& node) { return !node.polygon.empty(); })) {
    if (std::ranges::all_of(cells, [](const Cell& cell) { return cell.zone == 0; })) return;
    const auto spots = locateNodes(graph, surface);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const auto& spot = spots[id];
      if (spot && !graph.nodes[id].polygon.empty()) graph.nodes[id].ground = groundIn(zones.of(cells[spot->cell]));
    }
    return;
  }
  std::vector<std::uint32_t> numbers(cells.size());
  std::uint32_t count = 0;
  for (CellId id = 0; id < cells.size(); ++id) {
    kept[id] = kept[id] && !zones.of(cells[id]).beyond;
    if (kept[id]) numbers[id] = count++;
  }
  for (CellId id = 0; id < cells.size(); ++id) {
    if (!kept[id]) continue;
    const Zone& zone = zones.of(cells[id]);
    SurfaceCell cell{cells[id].corners, {}, groundIn(zone), multiplierIn(zone, graph.settings)};
    for (const Passage& passage : cells[id].passages) {
      if (passage.to > id && kept[passage.to]) cell.joins.push_back(numbers[passage.to]);
    }
    std::ranges::sort(cell.joins);
    graph.surface.push_back(std::move(cell));
  }
}

}  // namespace navbake
