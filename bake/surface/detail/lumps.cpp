#include <algorithm>
#include <numbers>

#include "bake/geometry/offset.h"
#include "bake/surface/detail/lumps.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

struct BoxedLump : CellLump {
  Box2 bounds;
  double loss = 0;  // how much standable ground its outline has cost by merging, in metres
};

/// Also for an outline of one or two corners.
double distanceTo(const Convex& outline, Vec2 p) {
  if (outline.size() < 3) return distance(p, nearestOnSegment(p, outline[0], outline.back()));
  return distance(p, nearestInConvex(outline, p));
}

class LumpMerger {
 public:
  explicit LumpMerger(const ChunkWork& work)
      : work_(work),
        lattice_(work.lattice),
        agent_(work.agent),
        mostLoss_(detailToleranceOf(agent_) - 2 * lumpMarginOf(agent_)) {}

  bool merge(BoxedLump& first, const BoxedLump& second) const {
    const Interval heights = first.heights.with(second.heights);
    const Interval allowed = first.allowed.within(second.allowed);
    if (!first.bounds.grown(1.4 * lattice_.cellSize()).touches(second.bounds) || heights.lo < allowed.lo ||
        heights.hi > allowed.hi) {
      return false;
    }
    if (first.outline.size() + second.outline.size() > kMostHullCorners + 4) return false;
    const Convex hull = hullOfBoth(first.outline, second.outline);
    if (hull.size() + 2 > kMostHullCorners) return false;
    double loss = std::max(first.loss, second.loss);
    const double added = signedArea(hull) - signedArea(first.outline) - signedArea(second.outline);
    if (added > std::numbers::pi * agent_.radius * agent_.radius) return false;
    const auto isOfFirst = [&](Vec2 corner) { return std::ranges::find(first.outline, corner) != first.outline.end(); };
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const Segment side{hull[i], hull[nextIndex(i, hull.size())]};
      // Only a side from one lump to the other is new.
      if (isOfFirst(side.from) == isOfFirst(side.to)) continue;
      loss = lossBeyond(side, first, second, heights, loss);
      if (loss > mostLoss_) return false;
    }
    first = {{hull, heights, allowed}, boxAround(hull), loss};
    return true;
  }

 private:
  /// Whether an agent may stand at a place, and would notice something between these heights.
  [[nodiscard]] bool isFelt(Vec2 place, Interval heights) const {
    const auto [columns, cell] = work_.columnAt(lattice_.placeOf(work_.chunk, place));
    return columns == nullptr || std::ranges::any_of(columns->live[cell], [&](Interval floor) {
             return gapBetween({floor.lo + agent_.step, floor.hi + agent_.height}, heights) < 0;
           });
  }

  /// How much further off the agent's centre must keep from a new side than from the two lumps, or `worst`.
  [[nodiscard]] double lossBeyond(const Segment& side, const BoxedLump& first, const BoxedLump& second,
                                  Interval heights, double worst) const {
    const double size = distance(side.from, side.to);
    const Vec2 outward = -leftOf(side.to - side.from) * (1 / size);
    const int samples = static_cast<int>(size / lattice_.cellSize()) + 1;
    for (int k = 0; k < samples && worst <= mostLoss_; ++k) {
      const double share = (k + 0.5) / samples;
      const Vec2 centre = mix(side.from, side.to, share) + outward * agent_.radius;
      const auto matters = [&](double loss) {
        for (int i = 0; loss > worst && i <= static_cast<int>(2 * loss / lattice_.cellSize()); ++i) {
          if (isFelt(centre - outward * (i * lattice_.cellSize()), heights)) return true;
        }
        return false;
      };
      // The side's ends are corners of the lumps, which gives a quick bound.
      const double toEnd = length(Vec2{std::min(share, 1 - share) * size, agent_.radius});
      if (!matters(toEnd + std::max(first.loss, second.loss) - agent_.radius)) continue;
      const double loss =
          std::min(distanceTo(first.outline, centre) + first.loss, distanceTo(second.outline, centre) + second.loss) -
          agent_.radius;
      if (matters(loss)) worst = loss;
    }
    return worst;
  }

  const ChunkWork& work_;
  const Lattice& lattice_;
  const AgentProfile& agent_;
  double mostLoss_;
};

}  // namespace

double lumpMarginOf(const AgentProfile& agent) { return std::max(detailToleranceOf(agent) / 4, kWeld); }

std::vector<Lump> mergeLumps(const PerCell<CellLump>& ofCells, const ChunkWork& work) {
  const LumpMerger merger(work);
  std::vector<BoxedLump> merged;
  mergeOverCells(
      merged,
      [&](std::size_t cell, std::vector<BoxedLump>& items) {
        for (const CellLump& lump : ofCells[cell]) items.push_back({lump, boxAround(lump.outline)});
      },
      [&](BoxedLump& first, const BoxedLump& second) { return merger.merge(first, second); });

  std::vector<Lump> lumps;
  for (BoxedLump& lump : merged) {
    // Each corner costs the ground round it a piece.
    const double smoothing = lump.outline.size() > 4 ? lumpMarginOf(work.agent) : kGridSpacing;
    const double margin = lumpMarginOf(work.agent) + smoothing;
    const Convex hull = hullOf({lump.outline.begin(), lump.outline.end()}, smoothing);
    Ring ring =
        hull.size() < 2 ? ringOf(lump.bounds.grown(margin)) : grownRings({Ring(hull.begin(), hull.end())}, margin)[0];
    const Convex outline = hullOf(ring, kGridSpacing);
    lumps.push_back({outline, column(boxAround(outline), lump.heights.lo, lump.heights.hi)});
  }
  return lumps;
}

}  // namespace navbake
