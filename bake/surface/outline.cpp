#include "bake/surface/outline.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/core/ring.h"

namespace navbake {
namespace {

/// Points nearer than this are one, in metres: far below the grid, and far above a double's rounding.
constexpr double kSamePoint = 1e-7;

/// Limits are marked, but not yet numbered.
std::vector<Stretch> stretchesOf(const Cell& cell) {
  std::vector<Stretch> stretches;
  stretches.reserve(cell.corners.size());
  std::vector<std::pair<Interval, const Passage*>> open;
  for (std::size_t i = 0; i < cell.corners.size(); ++i) {
    const Vec2 from = plan(cell.corners[i]);
    const Vec2 to = plan(cell.corners[nextIndex(i, cell.corners.size())]);
    // Most sides are one whole passage.
    const auto isSide = [&](const Passage& passage) { return passage.right == from && passage.left == to; };
    if (const auto same = std::ranges::find_if(cell.passages, isSide); same != cell.passages.end()) {
      stretches.push_back({from, kNoLimit, same->to});
      continue;
    }
    const Vec2 along = normalized(to - from);
    const Interval whole{0, distance(from, to)};
    open.clear();
    for (const Passage& passage : cell.passages) {
      const Interval shared = whole.within({dot(passage.right - from, along), dot(passage.left - from, along)});
      if (shared.size() <= kSamePoint) continue;
      const Vec2 across = normalized(passage.left - passage.right);
      const auto offLine = [&](double t) { return std::abs(cross(across, from + along * t - passage.right)); };
      if (std::max(offLine(shared.lo), offLine(shared.hi)) < kSamePoint) open.emplace_back(shared, &passage);
    }
    std::ranges::sort(open, {}, [](const auto& entry) { return entry.first.lo; });
    double done = 0;
    for (const auto& [shared, passage] : open) {
      if (shared.lo > done + kSamePoint) stretches.push_back({from + along * done, 0});
      stretches.push_back({from + along * shared.lo, kNoLimit, passage->to});
      done = shared.hi;
    }
    if (whole.hi > done + kSamePoint) stretches.push_back({from + along * done, 0});
  }
  return stretches;
}

void linkLimits(std::vector<Limit>& limits, const Surface& surface) {
  const BoxTree starts = BoxTree::of(limits, [&](const Limit& limit) {
    const Vec3 start = surface.cells()[limit.cell].lift(limit.from);
    return Box3{start, start};
  });
  const double gap = sameFloorGap(surface.agent());
  for (std::uint32_t i = 0; i < limits.size(); ++i) {
    Limit& limit = limits[i];
    const Vec3 end = surface.cells()[limit.cell].lift(limit.to);
    // Where loops touch, the sharpest left turn stays with this side of the pinch.
    double sharpest = -kInfinity;
    starts.forEach(
        column(Box2{limit.to, limit.to}.grown(10 * kSamePoint), end.z - gap, end.z + gap), [&](std::uint32_t k) {
          if (k == i || limits[k].previous != kNoLimit || distance(limits[k].from, limit.to) > 10 * kSamePoint) return;
          const double turn =
              std::atan2(cross(limit.inward(), limits[k].inward()), dot(limit.inward(), limits[k].inward()));
          if (turn <= sharpest) return;
          sharpest = turn;
          limit.next = k;
        });
    if (limit.next != kNoLimit) limits[limit.next].previous = i;
  }
}

}  // namespace

bool Outline::bendsAfter(std::uint32_t limit) const {
  constexpr double kLeastBend = 1e-7;  // radians
  const std::uint32_t next = limits[limit].next;
  return next != kNoLimit && cross(limits[limit].inward(), limits[next].inward()) < -kLeastBend;
}

std::vector<Limit> limitsOf(CellId cell, const Surface& surface) {
  const std::vector<Stretch> stretches = stretchesOf(surface.cells()[cell]);
  std::vector<Limit> limits;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    if (stretches[i].limit != kNoLimit) {
      limits.push_back({stretches[i].from, stretches[nextIndex(i, stretches.size())].from, cell});
    }
  }
  return limits;
}

Outline outlineOf(const Surface& surface) {
  std::vector<CellId> all = numbersBelow(surface.cells().size());
  return outlineOf(surface, all);
}

Outline outlineOf(const Surface& surface, std::span<const CellId> cells) {
  Outline outline;
  outline.cells = parallelMap(cells.size(), [&](std::size_t i) { return stretchesOf(surface.cells()[cells[i]]); });
  for (std::size_t k = 0; k < cells.size(); ++k) {
    const CellId cell = cells[k];
    std::vector<Stretch>& stretches = outline.cells[k];
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      if (stretches[i].limit == kNoLimit) continue;
      stretches[i].limit = static_cast<std::uint32_t>(outline.limits.size());
      outline.limits.push_back({stretches[i].from, stretches[nextIndex(i, stretches.size())].from, cell});
    }
  }
  linkLimits(outline.limits, surface);
  return outline;
}

}  // namespace navbake
