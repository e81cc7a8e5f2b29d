#include "bake/surface/sight.h"

#include <algorithm>

namespace navbake {
namespace {

/// An eye this near to a passage is in the cells on both sides, in metres. A spot may be 1e-6 outside its cell.
constexpr double kOnPassage = 2e-6;
/// A cell is wholly in view if no more than this angle of it is hidden, in radians.
constexpr double kNegligibleAngle = 1e-7;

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
  return whole.shows(wedge.right) && whole.shows(wedge.left) && cross(wedge.right, wedge.left) > 0;
}

/// `bound` limits the directions in which to look.
std::vector<Glimpse> look(const Spot& from, const Glimpse& bound, double range, const Surface& surface) {
  const Vec2 eye = plan(from.position);
  std::vector<Glimpse> glimpses{{from.cell}};
  for (std::size_t i = 0; i < glimpses.size(); ++i) {
    const Glimpse here = glimpses[i];
    for (const Passage& passage : surface.cells()[here.cell].passages) {
      Glimpse onward{passage.to, passage.right - eye, passage.left - eye};
      if (here.allRound() && length(nearestOnSegment(Vec2{}, onward.right, onward.left)) < kOnPassage) {
        const auto isOwn = [&](const Glimpse& glimpse) { return glimpse.cell == passage.to && glimpse.allRound(); };
        if (std::ranges::none_of(glimpses, isOwn)) glimpses.push_back({passage.to});
        continue;
      }
      if (cross(onward.right, onward.left) <= 0) {
        continue;
      }  // it leads back toward the eye
      if (range < kInfinity && length(nearestOnSegment(Vec2{}, onward.right, onward.left)) > range) continue;
      if (narrow(onward, here.allRound() ? bound : here)) glimpses.push_back(onward);
    }
  }
  std::ranges::stable_sort(glimpses, {}, &Glimpse::cell);
  return glimpses;
}

}  // namespace

std::vector<Glimpse> glimpsesFrom(const Spot& eye, double range, const Surface& surface) {
  return look(eye, {}, range, surface);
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
