#include "bake/surface/sight.h"

#include <algorithm>
#include <queue>

#include "bake/surface/cell_table.h"

namespace navbake {
namespace {

/// An eye this near to a passage is in the cells on both sides, in metres. A spot may be 1e-6 outside its cell.
constexpr double kOnPassage = 2e-6;
/// A cell is wholly in view if no more than this angle of it is hidden, in radians.
constexpr double kNegligibleAngle = 1e-7;

/// A narrower wedge is only rounding, as along a side that is in line with the eye, and could circle a corner for ever.
bool hasWidth(const Glimpse& wedge) {
  return cross(wedge.right, wedge.left) > 1e-8 * std::abs(dot(wedge.right, wedge.left));
}

double angleOf(const Glimpse& wedge) {
  return std::atan2(cross(wedge.right, wedge.left), dot(wedge.right, wedge.left));
}

/// The wedge that a convex cell fills, from an eye outside it.
Glimpse wedgeOf(CellId cell, Vec2 eye, const Surface& surface) {
  const std::vector<Vec3>& corners = surface.cells()[cell].corners;
  Glimpse wedge{cell, plan(corners[0]) - eye, plan(corners[0]) - eye};
  for (const Vec3 corner : corners) {
    const Vec2 direction = plan(corner) - eye;
    if (cross(wedge.right, direction) < 0) wedge.right = direction;
    if (cross(direction, wedge.left) < 0) wedge.left = direction;
  }
  return wedge;
}

/// Narrows `wedge` to what it shares with `bound`. Returns whether that is anything.
bool narrow(Glimpse& wedge, const Glimpse& bound) {
  if (bound.allRound()) return true;
  const Glimpse whole = wedge;
  if (!bound.shows(whole.right)) wedge.right = bound.right;
  if (!bound.shows(whole.left)) wedge.left = bound.left;
  return whole.shows(wedge.right) && whole.shows(wedge.left) && hasWidth(wedge);
}

/// Joins a wedge to one that it lies side by side with, if the two are less than a half turn wide.
bool widen(Glimpse& wedge, const Glimpse& more) {
  if (wedge.left == more.right && cross(wedge.right, more.left) > 0) {
    wedge.left = more.left;
    return true;
  }
  if (wedge.right != more.left || cross(more.right, wedge.left) <= 0) return false;
  wedge.right = more.right;
  return true;
}

/// The glimpses that are still to be followed, nearest first. A wedge is split at every corner that it passes, even in
/// open ground. In this order the parts mostly meet again in the cell behind, and go on as one.
class Frontier {
 public:
  /// `remoteness` grows with the distance of the cell from the eye.
  void add(const Glimpse& glimpse, double remoteness) {
    const std::uint32_t latest = latest_[glimpse.cell];
    if (latest != CellTable::kNone && !glimpse.allRound() && widen(all[latest], glimpse)) return;
    latest_.exchange(glimpse.cell, static_cast<std::uint32_t>(all.size()));
    waiting_.emplace(remoteness, all.size());
    all.push_back(glimpse);
  }

  std::optional<Glimpse> take() {
    if (waiting_.empty()) return std::nullopt;
    const std::size_t index = waiting_.top().second;
    waiting_.pop();
    latest_.exchange(all[index].cell, CellTable::kNone);
    return all[index];
  }

  std::vector<Glimpse> all;

 private:
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting_;
  CellTable latest_;  // of each cell's glimpses, until one of them is followed
};

/// `bound` limits the directions in which to look.
std::vector<Glimpse> look(const Spot& from, const Glimpse& bound, double range, const Surface& surface) {
  const Vec2 eye = plan(from.position);
  Frontier frontier;
  frontier.add({from.cell}, 0);
  while (const auto here = frontier.take()) {
    for (const Passage& passage : surface.cells()[here->cell].passages) {
      Glimpse onward{passage.to, passage.right - eye, passage.left - eye};
      const auto gap = [&] { return length(nearestOnSegment(Vec2{}, passage.right - eye, passage.left - eye)); };
      if (here->allRound() && gap() < kOnPassage) {
        const auto isOwn = [&](const Glimpse& glimpse) { return glimpse.cell == passage.to && glimpse.allRound(); };
        if (std::ranges::none_of(frontier.all, isOwn)) frontier.add({passage.to}, 0);
        continue;
      }
      const bool leadsBack = cross(onward.right, onward.left) <= 0;
      if (leadsBack || !narrow(onward, here->allRound() ? bound : *here) || (range < kInfinity && gap() > range)) {
        continue;
      }
      const std::vector<Vec3>& corners = surface.cells()[passage.to].corners;
      const Vec2 middle = plan(corners[0] + corners[corners.size() / 2]) * 0.5 - eye;
      frontier.add(onward, dot(middle, middle));
    }
  }
  return std::move(frontier.all);
}

}  // namespace

std::vector<Glimpse> glimpsesFrom(const Spot& eye, double range, const Surface& surface) {
  std::vector<Glimpse> glimpses = look(eye, {}, range, surface);
  std::ranges::stable_sort(glimpses, {}, &Glimpse::cell);
  return glimpses;
}

std::vector<Glimpse> glimpsesBetween(const Spot& eye, Vec2 right, Vec2 left, double range, const Surface& surface) {
  return look(eye, {eye.cell, right, left}, range, surface);
}

std::vector<CellId> cellsWhollyIn(const std::vector<Glimpse>& glimpses, Vec2 eye, const Surface& surface) {
  std::vector<CellId> cells;
  // A ray enters a convex cell once, so the wedges of one cell never overlap and their angles add up.
  for (std::size_t i = 0; i < glimpses.size();) {
    const CellId cell = glimpses[i].cell;
    double seen = 0;
    for (; i < glimpses.size() && glimpses[i].cell == cell; ++i) {
      seen += glimpses[i].allRound() ? kInfinity : angleOf(glimpses[i]);
    }
    if (seen >= angleOf(wedgeOf(cell, eye, surface)) - kNegligibleAngle) cells.push_back(cell);
  }
  return cells;
}

bool seesWholeCell(const Spot& eye, CellId cell, const Surface& surface) {
  if (eye.cell == cell) return true;
  const Vec2 at = plan(eye.position);
  double range = 0;
  for (const Vec3 corner : surface.cells()[cell].corners) range = std::max(range, distance(plan(corner), at));
  std::vector<Glimpse> glimpses = look(eye, wedgeOf(cell, at, surface), range, surface);
  std::erase_if(glimpses, [&](const Glimpse& glimpse) { return glimpse.cell != cell; });
  return !cellsWhollyIn(glimpses, at, surface).empty();
}

}  // namespace navbake
