#include "bake/pipeline/served_ground.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/finish.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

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

}  // namespace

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
        std::abs(spans.back().to.z - onBorder.z) <= agent.step + kSameGround) {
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
      // Only the edges know what changes within a doorway.
      const bool inDoorway = !zone.doors.empty() && !zones.of(cells[passage.to]).doors.empty();
      if (inDoorway && cells[passage.to].zone != cells[id].zone) continue;
      if (passage.to > id && kept[passage.to]) cell.joins.push_back(numbers[passage.to]);
    }
    std::ranges::sort(cell.joins);
    graph.surface.push_back(std::move(cell));
  }
}

}  // namespace navbake
