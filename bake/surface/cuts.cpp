#include "bake/surface/cuts.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "bake/core/parallel.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// A side of a cell that runs along an axis.
struct AxisSide {
  Box3 bounds;
  Segment side;
  CellId cell = 0;
};

/// The cells that have a corner at `point` and are joined round it, or none if a passage there leads to one that has
/// not.
std::vector<CellId> fanAround(const std::vector<Cell>& cells, CellId first, Vec2 point) {
  std::vector<CellId> fan{first};
  for (std::size_t i = 0; i < fan.size(); ++i) {
    const Cell& cell = cells[fan[i]];
    if (std::ranges::none_of(cell.corners, [&](Vec3 corner) { return plan(corner) == point; })) return {};
    for (const Passage& passage : cell.passages) {
      const bool touches = passage.right == point || passage.left == point;
      if (touches && std::ranges::find(fan, passage.to) == fan.end()) fan.push_back(passage.to);
    }
  }
  return fan;
}

/// Moves a corner in every cell that has it, unless one would no longer be convex.
void moveCorner(std::vector<Cell>& cells, CellId owner, Vec2 from, Vec3 to) {
  const std::vector<CellId> fan = fanAround(cells, owner, from);
  std::vector<Cell> moved;
  for (const CellId id : fan) {
    Cell& cell = moved.emplace_back(cells[id]);
    std::vector<Vec3>& corners = cell.corners;
    std::ranges::replace_if(corners, [&](Vec3 corner) { return plan(corner) == from; }, to);
    for (Passage& passage : cell.passages) {
      if (passage.right == from) passage.right = plan(to);
      if (passage.left == from) passage.left = plan(to);
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 arriving = plan(corners[i] - corners[previousIndex(i, corners.size())]);
      const Vec2 leaving = plan(corners[nextIndex(i, corners.size())] - corners[i]);
      if (cross(arriving, leaving) <= std::min(0.0, -1e-9 * dot(arriving, leaving))) return;
    }
  }
  for (std::size_t i = 0; i < fan.size(); ++i) cells[fan[i]] = std::move(moved[i]);
}

/// The two sides of a cut are drawn apart, and may end a little differently. The longer is trimmed to the shorter, or
/// its stub would be a corner for paths to catch on.
void trimStubs(std::vector<Cell>& cells, CellId id, Passage passage, const Ground& ground, const AgentProfile& agent) {
  for (const auto& [end, other] : {std::pair(passage.right, passage.left), std::pair(passage.left, passage.right)}) {
    const auto endsHere = [&](const Passage& next) {
      return next.to != passage.to && (next.right == end || next.left == end);
    };
    if (std::ranges::any_of(cells[id].passages, endsHere)) continue;
    const Vec3 corner = std::ranges::min(cells[id].corners, {}, [&](Vec3 p) { return distance(plan(p), end); });
    const Vec2 stub = plan(corner) - end;
    if (cross(stub, end - other) != 0 || dot(stub, end - other) <= 0 ||
        length(stub) > 2 * kOutlineShare * agent.radius + kSmoothing * 4) {
      continue;
    }
    const Piece* piece = ground.pieceAt(atHeight(end, corner.z), kSameGround);
    if (piece != nullptr) moveCorner(cells, id, plan(corner), piece->plane.lift(end));
  }
}

}  // namespace

std::optional<Segment> sharedStretch(const Segment& a, const Segment& b) {
  for (const auto& [fixed, free] : {std::pair(&Vec2::x, &Vec2::y), std::pair(&Vec2::y, &Vec2::x)}) {
    const double line = a.from.*fixed;
    if (a.to.*fixed != line || b.from.*fixed != line || b.to.*fixed != line) continue;
    const double sign = a.to.*free > a.from.*free ? 1 : -1;
    const Vec2 from = sign * (a.from.*free - b.to.*free) > 0 ? a.from : b.to;
    const Vec2 to = sign * (a.to.*free - b.from.*free) < 0 ? a.to : b.from;
    if (sign * (to.*free - from.*free) > 0) return Segment{from, to};
  }
  return std::nullopt;
}

std::vector<CellSide> sidesOnCuts(std::span<const Cell> cells, std::span<const Box2> cores) {
  std::set<double> xs;
  std::set<double> ys;
  for (const Box2& core : cores) {
    xs.insert({core.lo.x, core.hi.x});
    ys.insert({core.lo.y, core.hi.y});
  }
  std::vector<CellSide> sides;
  for (CellId id = 0; id < cells.size(); ++id) {
    const std::vector<Vec3>& corners = cells[id].corners;
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[nextIndex(i, corners.size())];
      if ((from.x == to.x && xs.contains(from.x)) || (from.y == to.y && ys.contains(from.y))) sides.push_back({id, i});
    }
  }
  return sides;
}

void joinAcrossCuts(std::vector<Cell>& cells, std::span<const CellSide> onCuts, const Ground& ground,
                    const AgentProfile& agent) {
  const double gap = sameFloorGap(agent);
  const auto heightIn = [&](CellId cell, Vec2 p) {
    const double rough = fanHeight(cells[cell].corners, p);
    const Piece* piece = ground.pieceAt(atHeight(p, rough), gap);
    return piece != nullptr ? piece->plane.at(p) : rough;
  };
  struct Meeting {
    CellId a = 0;
    CellId b = 0;
    Segment shared;
  };
  const std::vector<AxisSide> sides = parallelMap(onCuts.size(), [&](std::size_t i) {
    const std::vector<Vec3>& corners = cells[onCuts[i].cell].corners;
    const Vec3 from = corners[onCuts[i].corner];
    const Vec3 to = corners[nextIndex(onCuts[i].corner, corners.size())];
    return AxisSide{boxAround(from, to), {plan(from), plan(to)}, onCuts[i].cell};
  });
  const BoxTree tree = BoxTree::of(sides, [](const AxisSide& side) { return side.bounds; }, parallelFor);
  const auto meetings = parallelCollect<Meeting>(sides.size(), [&](std::size_t i, std::vector<Meeting>& found) {
    const AxisSide* a = &sides[i];
    const double rise = gap + 2 * agent.step;
    for (const std::uint32_t k : tree.touching(column(plan(a->bounds), a->bounds.lo.z - rise, a->bounds.hi.z + rise))) {
      const AxisSide* b = &sides[k];
      if (k <= i) continue;
      const auto shared = sharedStretch(a->side, b->side);
      if (!shared) continue;
      const Vec2 middle = mix(shared->from, shared->to, 0.5);
      if (std::abs(heightIn(a->cell, middle) - heightIn(b->cell, middle)) > gap) continue;
      found.push_back({a->cell, b->cell, *shared});
    }
  });
  std::vector<std::pair<CellId, CellId>> joined;
  for (const auto& [a, b, shared] : meetings) {
    addPassage(cells[a], b, shared.from, shared.to);
    addPassage(cells[b], a, shared.to, shared.from);
    joined.insert(joined.end(), {{a, b}, {b, a}});
  }
  for (const auto& [id, beyond] : joined) {
    trimStubs(cells, id, *std::ranges::find(cells[id].passages, beyond, &Passage::to), ground, agent);
  }
}

}  // namespace navbake
