#include "bake/surface/walk.h"

#include <queue>

#include "bake/core/lists.h"
#include "bake/surface/cell_table.h"

namespace navbake {
namespace {

/// Leaves out each spot that the walk can go straight past.
std::vector<Spot> shortened(const std::vector<Spot>& walk, const Surface& surface) {
  std::vector<Spot> kept{walk.front()};
  for (std::size_t i = 1; i + 1 < walk.size(); ++i) {
    if (!surface.walksStraight(kept.back(), walk[i + 1])) kept.push_back(walk[i]);
  }
  kept.push_back(walk.back());
  return kept;
}

}  // namespace

std::optional<std::vector<Spot>> walkToNearest(const Spot& from, const Surface& surface,
                                               const std::function<std::optional<Spot>(CellId)>& goalIn, double limit) {
  struct Entry {
    double travelled;
    Vec2 at;
    CellId before;
  };
  std::vector<Entry> entries{{0, plan(from.position), from.cell}};
  CellTable best;  // of each cell's entries
  best.exchange(from.cell, 0);
  std::priority_queue<std::pair<double, CellId>, std::vector<std::pair<double, CellId>>, std::greater<>> open;
  for (open.emplace(0, from.cell); !open.empty();) {
    const auto [travelled, cell] = open.top();
    open.pop();
    const Entry entry = entries[best[cell]];
    if (travelled > entry.travelled) continue;
    if (const auto goal = goalIn(cell)) {
      std::vector<Spot> walk{*goal};
      for (CellId at = cell; at != from.cell; at = entries[best[at]].before) {
        walk.push_back(surface.spotIn(at, entries[best[at]].at));
      }
      walk.push_back(from);
      std::ranges::reverse(walk);
      return shortened(walk, surface);
    }
    for (const auto& [beyond, right, left] : surface.cells()[cell].passages) {
      // Clear of the passage's ends, which are corners to catch on.
      const double inset = std::min(0.5, surface.agent().radius / distance(right, left));
      const Vec2 gate = nearestOnSegment(entry.at, mix(right, left, inset), mix(left, right, inset));
      const Entry next{travelled + distance(entry.at, gate), gate, cell};
      const std::uint32_t known = best[beyond];
      if (next.travelled > limit || (known != CellTable::kNone && entries[known].travelled <= next.travelled)) continue;
      best.exchange(beyond, static_cast<std::uint32_t>(entries.size()));
      entries.push_back(next);
      open.emplace(next.travelled, beyond);
    }
  }
  return std::nullopt;
}

std::optional<std::vector<Spot>> walkBetween(const Spot& from, const Spot& to, const Surface& surface, double limit) {
  if (surface.walksStraight(from, to)) return std::vector{from, to};
  return walkToNearest(
      from, surface, [&](CellId cell) { return cell == to.cell ? std::optional(to) : std::nullopt; }, limit);
}

std::vector<Vec3> viasOf(const std::vector<Spot>& walk) {
  std::vector<Vec3> vias;
  for (std::size_t i = 1; i + 1 < walk.size(); ++i) vias.push_back(walk[i].position);
  return vias;
}

Vec2 nearestWithin(const Cell& cell, Vec2 p, double inset) {
  const std::vector<Vec3>& corners = cell.corners;
  Vec2 point = nearestInConvex(corners, p);
  // Pushing off each side in turn settles at once, except in a sharp corner or a narrow cell.
  for (int round = 0; round < 3; ++round) {
    bool settled = true;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 along = plan(corners[nextIndex(i, corners.size())] - corners[i]);
      const double scaledDepth = cross(along, point - plan(corners[i]));
      if (scaledDepth > 0 && scaledDepth * scaledDepth >= 0.25 * inset * inset * dot(along, along)) continue;
      if (along == Vec2{}) continue;
      point = point + leftOf(normalized(along)) * (inset - scaledDepth / length(along));
      settled = false;
    }
    if (settled) return point;
  }
  const Vec2 edge = nearestInConvex(corners, p);
  const Vec2 middle = plan(meanCorner(corners));
  return mix(edge, middle, std::min(1.0, 4 * inset / distance(edge, middle)));
}

UnionFind joinedAmong(std::span<const CellId> cells, const Surface& surface, Joined within) {
  const std::vector<Cell>& all = surface.cells();
  UnionFind sets(cells.size());
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    const Cell& cell = all[cells[i]];
    for (const Passage& passage : cell.passages) {
      if (within == Joined::kInOneZone && cell.zone != all[passage.to].zone) continue;
      const auto beyond =
          cells.size() == all.size() ? cells.begin() + passage.to : std::ranges::lower_bound(cells, passage.to);
      if (beyond != cells.end() && *beyond == passage.to) {
        sets.join(i, static_cast<std::uint32_t>(beyond - cells.begin()));
      }
    }
  }
  return sets;
}

std::vector<std::vector<CellId>> patchesOf(const Surface& surface) {
  return joinedAmong(numbersBelow(surface.cells().size()), surface, Joined::kInOneZone).sets();
}

std::vector<CellId> islandsOf(const Surface& surface) {
  std::vector<CellId> islands = numbersBelow(surface.cells().size());
  UnionFind sets = joinedAmong(islands, surface, Joined::kOnFoot);
  for (CellId& cell : islands) cell = sets.find(cell);
  return islands;
}

}  // namespace navbake
