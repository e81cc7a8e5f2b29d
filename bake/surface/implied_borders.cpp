#include "bake/surface/implied_borders.h"

#include "bake/core/parallel.h"
#include "bake/model/border_index.h"
#include "bake/surface/outline.h"
#include "bake/surface/tolerances.h"

namespace navbake {

std::vector<ImpliedBorder> impliedBordersOf(const Surface& surface) {
  const AgentProfile& agent = surface.agent();
  const BorderIndex& borders = surface.borderIndex();
  // The furthest that the outline is drawn from a border, with room for rounding.
  const double explained = agent.radius * (1 + 2.5 * kOutlineShare) + 4 * kSmoothing;
  const auto addIfUnexplained = [&](const Limit& limit, std::vector<ImpliedBorder>& found) {
    const Cell& cell = surface.cells()[limit.cell];
    const Vec3 middle = cell.lift(mix(limit.from, limit.to, 0.5));
    const auto any = [](const Pinch&) { return true; };
    if (distance(limit.from, limit.to) < kShortest ||
        borders.narrowest(middle, middle, explained, sameFloorGap(agent) + agent.step, any).clearance < explained) {
      return;
    }
    const Vec3 outward = atHeight(limit.inward() * -agent.radius, 0);
    found.push_back({{cell.lift(limit.from) + outward, cell.lift(limit.to) + outward, BorderKind::kWall}, limit.cell});
  };
  return parallelCollect<ImpliedBorder>(surface.cells().size(),
                                        [&](std::size_t cell, std::vector<ImpliedBorder>& found) {
                                          for (const Limit& limit : limitsOf(static_cast<CellId>(cell), surface)) {
                                            addIfUnexplained(limit, found);
                                          }
                                        });
}

}  // namespace navbake
