#include "bake/surface/surface.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "bake/core/parallel.h"
#include "bake/core/ring.h"
#include "bake/surface/cell_table.h"

namespace navbake {
namespace {

/// A point this near to a cell is in it, in metres. It lets a walk run along a side or through a corner.
constexpr double kOnOutline = 1e-6;

bool holds(const Cell& cell, Vec2 p) { return isWithin(std::array{p}, cell.corners, kOnOutline); }

/// Some of the cells, with the passages between them. `numbers` has the place of each in `kept`, or else kNoCell.
std::vector<Cell> cellsAmong(std::span<const Cell> cells, std::span<const CellId> kept, const auto& numbers) {
  static_assert(CellTable::kNone == kNoCell);
  return parallelMap(kept.size(), [&](std::size_t i) {
    Cell cell = cells[kept[i]];
    for (Passage& passage : cell.passages) passage.to = numbers[passage.to];
    std::erase_if(cell.passages, [](const Passage& passage) { return passage.to == kNoCell; });
    return cell;
  });
}

}  // namespace

void addPassage(Cell& cell, CellId to, Vec2 right, Vec2 left) {
  const auto known = std::ranges::find(cell.passages, to, &Passage::to);
  if (known == cell.passages.end()) {
    cell.passages.push_back({to, right, left});
    return;
  }
  if (dot(right - known->right, left - right) < 0) known->right = right;
  if (dot(left - known->left, left - right) > 0) known->left = left;
}

Surface::Cells::Cells(std::vector<Cell> cells)
    : all(std::move(cells)),
      tree(BoxTree::of(
          all, [](const Cell& cell) { return boxAround(cell.corners); }, parallelFor,
          chainsOf(all, std::mem_fn(&Cell::corners)))) {}

Surface::Rooms::Rooms(std::span<const Cell> cells) : all(totalSize(cells, &Cell::passages)) {
  firsts.reserve(cells.size());
  for (std::uint32_t count = 0; const Cell& cell : cells) {
    firsts.push_back(std::exchange(count, count + static_cast<std::uint32_t>(cell.passages.size())));
  }
}

Surface::Surface(AgentProfile agent, std::vector<Cell> cells, Ground ground, std::vector<Border> boundary)
    : agent_(std::move(agent)),
      cells_(std::make_shared<Cells>(std::move(cells))),
      boundary_(std::make_shared<Boundary>(std::move(boundary))),
      ground_(std::make_shared<Ground>(std::move(ground))) {}

Pinch Surface::pinchAt(Vec3 feet) const {
  const double gap = sameFloorGap(agent_);
  return borderIndex().narrowest(feet, feet, 2 * agent_.radius, gap,
                                 [&](const Pinch& pinch) { return std::abs(pinch.onBorder.z - feet.z) <= gap; });
}

double Surface::roomIn(CellId cell, std::size_t passage) const {
  const Rooms& rooms = cells_->rooms.madeFrom(cells());
  std::atomic<float>& known = rooms.all[rooms.firsts[cell] + passage];
  float room = known.load(std::memory_order_relaxed);
  if (room > 0) return room;
  const Cell& own = cells()[cell];
  for (const double share : {0.5, 0.2, 0.8}) {
    const Vec2 at = mix(own.passages[passage].right, own.passages[passage].left, share);
    room = std::max(room, static_cast<float>(pinchAt(own.lift(at)).clearance));
    if (room > 1.99 * agent_.radius) break;
  }
  known.store(room, std::memory_order_relaxed);
  return room;
}

std::optional<Spot> Surface::withRoomFor(double radius, Spot spot) const {
  for (int tries = 0; tries < 6; ++tries) {
    const Pinch pinch = pinchAt(spot.position);
    if (pinch.clearance >= radius) return spot;
    const Vec2 away = normalized(plan(spot.position - pinch.onBorder));
    const auto moved = walkTo(spot, plan(pinch.onBorder) + away * (radius + 0.002));
    if (!moved) break;
    spot = *moved;
  }
  return std::nullopt;
}

Surface Surface::withCells(std::vector<Cell> cells) const {
  Surface other = *this;
  other.cells_ = std::make_shared<Cells>(std::move(cells));
  return other;
}

Surface Surface::partOf(std::span<const CellId> kept, std::span<const Box2> areas) const {
  if (kept.size() == cells().size()) return *this;
  const std::vector<std::uint32_t> near = borderIndex().tree().over(areas);
  auto boundary = listOf(near, [&](std::uint32_t i) { return boundary_->all[i]; });

  CellTable numbers;
  for (std::uint32_t i = 0; i < kept.size(); ++i) numbers.exchange(kept[i], i);
  Surface part = withCells(cellsAmong(cells(), kept, numbers));
  part.boundary_ = std::make_shared<Boundary>(std::move(boundary));
  return part;
}

Surface Surface::where(const std::function<bool(const Cell&)>& keeps) const {
  std::vector<bool> kept(cells().size());
  std::transform(cells().begin(), cells().end(), kept.begin(), keeps);
  Surface part = *this;
  part.keepOnly(kept);
  return part;
}

std::vector<CellId> Surface::keepOnly(const std::vector<bool>& kept) {
  std::vector<CellId> numbers(cells().size(), kNoCell);
  std::vector<CellId> order;
  for (CellId id = 0; id < cells().size(); ++id) {
    if (!kept[id]) continue;
    numbers[id] = static_cast<CellId>(order.size());
    order.push_back(id);
  }
  if (order.size() < cells().size()) cells_ = std::make_shared<Cells>(cellsAmong(cells(), order, numbers));
  return numbers;
}

std::vector<CellId> Surface::cellsOver(std::span<const Box2> areas) const {
  std::vector<CellId> found = cellTree().over(areas);
  std::erase_if(found, [&](CellId cell) {
    const Box2 bounds = plan(boxAround(cells()[cell].corners));
    return std::ranges::none_of(areas, [&](const Box2& area) { return bounds.touches(area); });
  });
  return found;
}

Vec3 Surface::groundIn(const Cell& cell, Vec2 p) const {
  const Vec3 rough = cell.lift(p);
  const Piece* piece = ground().pieceAt(rough, sameFloorGap(agent_));
  return piece != nullptr ? ground().lift(*piece, p) : rough;
}

Spot Surface::spotIn(CellId cell, Vec2 p) const { return {groundIn(cells()[cell], p), cell}; }

std::optional<Spot> Surface::locate(Vec3 feet) const {
  const auto cell = cellAt(feet);
  return cell ? std::optional(spotIn(*cell, plan(feet))) : std::nullopt;
}

std::optional<CellId> Surface::cellAt(Vec3 feet) const {
  std::optional<CellId> best;
  double bestGap = sameFloorGap(agent_);
  const Box2 point = Box2{plan(feet), plan(feet)}.grown(kOnOutline);
  cellTree().forEach(column(point, feet.z - bestGap, feet.z + bestGap), [&](CellId cell) {
    if (!holds(cells()[cell], plan(feet))) return;
    const double gap = std::abs(fanHeight(cells()[cell].corners, plan(feet)) - feet.z);
    // A tie must not go by the shape of the tree, which far cells change.
    if (gap < bestGap || (gap == bestGap && cell < best)) {
      best = cell;
      bestGap = gap;
    }
  });
  return best;
}

bool Surface::isWellIn(CellId cell, Vec3 feet) const {
  const std::vector<Vec3>& corners = cells()[cell].corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = plan(corners[nextIndex(i, corners.size())] - corners[i]);
    const double margin = 100 * kOnOutline * (std::abs(along.x) + std::abs(along.y));  // at least that times its length
    if (cross(along, plan(feet - corners[i])) <= margin) return false;
  }
  return std::abs(fanHeight(corners, plan(feet)) - feet.z) < agent_.step / 4;
}

std::vector<Spot> Surface::spotsNear(Vec3 p, double reach) const {
  std::vector<Spot> spots;
  cellTree().forEach(Box3{p, p}.grown(reach + agent_.step), [&](CellId cell) {
    const Vec2 nearest = nearestInConvex(cells()[cell].corners, plan(p));
    if (distance(nearest, plan(p)) > reach) return;
    if (const Spot spot = spotIn(cell, nearest); distance(spot.position, p) <= reach) spots.push_back(spot);
  });
  std::ranges::sort(spots, {}, [&](const Spot& spot) { return std::tuple(distance(spot.position, p), spot.cell); });
  return spots;
}

std::optional<CellId> Surface::trace(const Spot& from, Vec2 to) const {
  if (holds(cells()[from.cell], to)) return from.cell;
  const Vec2 start = plan(from.position);
  const Vec2 heading = normalized(to - start);
  // Through a corner there are two ways on, and one may be a dead end. Only such forks are remembered.
  std::vector<CellId> forks;
  std::size_t forksTaken = 0;
  // Slivers at a corner can lead round in a circle. It is noticed by meeting the cell of step 1, 2, 4, 8... again.
  CellId landmark = from.cell;
  std::size_t steps = 0;
  for (CellId cell = from.cell;;) {
    std::optional<CellId> next;
    for (const Passage& passage : cells()[cell].passages) {
      const Vec2 across = passage.left - passage.right;
      if (cross(heading, passage.right - start) > kOnOutline || cross(heading, passage.left - start) < -kOnOutline ||
          cross(heading, across) <= 0 || cross(across, to - passage.right) > 0) {
        continue;
      }
      if (!next) {
        next = passage.to;
      } else if (std::ranges::find(forks, passage.to) == forks.end()) {
        forks.push_back(passage.to);
      }
    }
    if (next == landmark) next.reset();
    if (!next && forksTaken == forks.size()) return std::nullopt;
    cell = next ? *next : forks[forksTaken++];
    if (holds(cells()[cell], to)) return cell;
    if (std::has_single_bit(++steps)) landmark = cell;
  }
}

std::optional<Spot> Surface::walkTo(const Spot& from, Vec2 to) const {
  const auto cell = trace(from, to);
  return cell ? std::optional(spotIn(*cell, to)) : std::nullopt;
}

bool Surface::walksStraight(const Spot& from, const Spot& to) const {
  if (from.cell == to.cell) return true;
  const auto cell = trace(from, plan(to.position));
  return cell && isIn(*cell, to);
}

bool Surface::isIn(CellId cell, const Spot& spot) const {
  return cell == spot.cell ||
         std::abs(fanHeight(cells()[cell].corners, plan(spot.position)) - spot.position.z) < sameFloorGap(agent_);
}

}  // namespace navbake
