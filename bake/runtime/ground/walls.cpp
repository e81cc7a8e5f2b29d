#include "bake/runtime/ground/walls.h"

#include "bake/model/border_index.h"

namespace navbake::runtime {

Walls::Walls(std::vector<Border> borders, const AgentProfile& agent)
    : borders_(std::move(borders)),
      tree_(BoxTree::of(borders_, [](const Border& border) { return boxAround(border.from, border.to); })),
      step_(agent.step),
      gap_(floorGapOf(agent)) {}

bool Walls::part(Vec3 point, Vec3 feet) const {
  const Vec2 way = plan(feet - point);
  if (length(way) <= kFileRounding) return false;
  const Vec3 from = atHeight(plan(point) + normalized(way) * kFileRounding, std::min(point.z, feet.z + step_));
  const Box3 box = boxAround(from, feet);
  bool parted = false;
  tree_.forEachAlong(
      column(plan(box), box.lo.z - gap_, box.hi.z + gap_), plan(from), plan(feet), kFileRounding, [&](std::uint32_t i) {
        const Pinch pinch = pinchBetween(from, feet, borders_[i]);
        parted = parted || (pinch.clearance < 1e-6 && std::abs(pinch.onBorder.z - pinch.onLeg.z) <= gap_);
      });
  return parted;
}

bool Walls::isNear(const Border& border, std::span<const Vec3> ring, double reach) const {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Pinch pinch = pinchBetween(ring[i], ring[nextIndex(i, ring.size())], border);
    // With no ground to follow, a border counts if it is no steeper above or below than a stair.
    if (pinch.clearance < reach &&
        std::abs(pinch.onBorder.z - pinch.onLeg.z) <= std::max(gap_, step_ + pinch.clearance)) {
      return true;
    }
  }
  return false;
}

}  // namespace navbake::runtime
