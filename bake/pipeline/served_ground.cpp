#include "bake/pipeline/served_ground.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/surface/tolerances.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// How all of a cell in this zone is crossed.
EdgeType groundIn(const Zone& zone) {
  if (!zone.doors.empty()) return EdgeType::kDoor;
  if (zone.low) return EdgeType::kCrouch;
  return zone.water == Water::kDry ? EdgeType::kWalk : EdgeType::kWade;
}

bool boundsAny(const Border& border, const Surface& surface, const std::vector<bool>& cells) {
  bool bounds = false;
  const AgentProfile& agent = surface.agent();
  // The corner of a room is 1.4 radii from where the agent stands; a sharper one, more.
  const double reach = 2 * agent.radius + 0.1;
  const double rise = agent.step + reach;
  const Box3 box = boxAround(border.from, border.to);
  std::vector<GroundSpan> spans;

  surface.cellTree().forEach(column(plan(box).grown(reach), box.lo.z - rise, box.hi.z + rise), [&](CellId cell) {
    if (bounds || !cells[cell]) return;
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
    if (cross(along, onCell - plan(border.from)) <= 0) return;
    // All within a radius of a cell is open, so what is just beyond that, at its height, is its own border.
    bounds = distance(surface.cells()[cell].lift(onCell), onBorder) <= (1 + kOutlineShare) * agent.radius;
    if (bounds) return;
    const Vec2 inside =
        plan(mix(onBorder, mix(border.from, border.to, 0.5), 0.02)) + leftOf(normalized(along)) * kShortest;
    spans.clear();
    bounds = surface.ground().follow(surface.spotIn(cell, onCell).position, inside, agent.step, spans) &&
             std::abs(spans.back().to.z - onBorder.z) <= agent.step + kSameGround;
  });
  return bounds;
}

void addBoundary(const std::vector<bool>& served, const PreparedSector& prepared, CompactGraph& graph) {
  graph.borders = prepared.surface.sharedBoundary();
  const auto bounds = parallelMap(graph.borders->size(), [&](std::size_t i) -> std::uint8_t {
    return boundsAny((*graph.borders)[i], prepared.surface, served) ? 1 : 0;
  });
  graph.keptBorders.assign(bounds.begin(), bounds.end());
  for (const auto& [border, cell] : prepared.impliedBorders) {
    if (served[cell]) graph.head.boundary.push_back(border);
  }
}

void addSurface(std::vector<bool> kept, const PreparedSector& prepared,
                const std::function<double(const Zone&)>& costFactorIn, Graph& graph) {
  const std::vector<Cell>& cells = prepared.surface.cells();
  const Zones& zones = prepared.zones;
  std::vector<std::uint32_t> numbers(cells.size());
  std::uint32_t count = 0;
  for (CellId id = 0; id < cells.size(); ++id) {
    kept[id] = kept[id] && !zones.of(cells[id]).beyond;
    if (kept[id]) numbers[id] = count++;
  }
  for (CellId id = 0; id < cells.size(); ++id) {
    if (!kept[id]) continue;
    const Zone& zone = zones.of(cells[id]);
    SurfaceCell cell{cells[id].corners, {}, groundIn(zone), zone.multiplier * costFactorIn(zone), zone.area};
    for (const Passage& passage : cells[id].passages) {
      // Only the edges know what changes within a doorway.
      const bool inDoorway = !zone.doors.empty() && !zones.of(cells[passage.to]).doors.empty();
      if (inDoorway && cells[passage.to].zone != cells[id].zone) continue;
      if (passage.to > id && kept[passage.to]) cell.joins.push_back(numbers[passage.to]);
    }
    std::ranges::sort(cell.joins);
    graph.surface.push_back(std::move(cell));
  }
}

}  // namespace

void describeGround(CompactGraph& graph, const PreparedSector& prepared,
                    const std::function<double(const Zone&)>& costFactorIn) {
  const Surface& surface = prepared.surface;
  const bool isPlain = std::ranges::all_of(surface.cells(), [](const Cell& cell) { return cell.zone == 0; });
  const std::vector<CellId> cells = parallelMap(graph.nodes.size(), [&](std::size_t id) {
    const CompactGraph::NodeEntry& node = graph.nodes[id];
    // One that walks to an earlier node is on that one's island, which spares most of them the search.
    const auto walksBack = [&](const auto& edge) { return edge.to < id && isOnFoot(edge.type) && !edge.leavesSector; };
    const bool tellsNothing =
        (!node.hasPolygon || isPlain) && std::ranges::any_of(graph.edgesOf(static_cast<NodeId>(id)), walksBack);
    return node.inAir || tellsNothing ? kNoCell : surface.cellAt(node.position).value_or(kNoCell);
  });
  for (NodeId id = 0; id < cells.size(); ++id) {
    if (cells[id] == kNoCell || !graph.nodes[id].hasPolygon) continue;
    graph.nodes[id].ground = groundIn(prepared.zones.of(surface.cells()[cells[id]]));
  }
  std::vector<bool> served(surface.cells().size());
  const std::vector<CellId> islands = islandsOf(surface);
  for (const CellId cell : cells) {
    if (cell != kNoCell) served[islands[cell]] = true;
  }
  for (CellId cell = 0; cell < served.size(); ++cell) served[cell] = served[islands[cell]];
  addBoundary(served, prepared, graph);
  const bool servesAll = std::ranges::find(served, false) == served.end();
  std::erase_if(graph.cover, [&](RecordId id) {
    if (servesAll) return false;
    const auto cell = surface.cellAt(graph.coverAt(id).position);
    return !cell || !served[*cell];
  });
  if (std::ranges::none_of(graph.nodes, &CompactGraph::NodeEntry::hasPolygon)) {
    addSurface(served, prepared, costFactorIn, graph.head);
  }
}

}  // namespace navbake
