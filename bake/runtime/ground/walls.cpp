#include "bake/runtime/ground/walls.h"

#include "bake/model/border_index.h"

namespace navbake::runtime {

bool isWallBetween(const Store& store, std::uint32_t sector, Vec3 point, Vec3 feet) {
  const Vec2 way = plan(feet - point);
  if (length(way) <= kFileRounding) return false;
  const double gap = floorGapOf(store.agent);
  const Vec3 from =
      atHeight(plan(point) + normalized(way) * kFileRounding, std::min(point.z, feet.z + store.agent.step));
  const Box3 leg = boxAround(from, feet);
  const Box3 box = column(plan(leg), leg.lo.z - gap, leg.hi.z + gap);
  bool parted = false;
  store.forEachTile(box, sector, [&](const Tile& tile) {
    tile.borderTree.forEachNear(box, [&](std::uint32_t i) {
      const Pinch pinch = pinchBetween(from, feet, tile.borders[i].whole());
      parted = parted || (pinch.clearance < 1e-6 && std::abs(pinch.onBorder.z - pinch.onLeg.z) <= gap);
    });
  });
  return parted;
}

bool isNear(const Border& border, std::span<const Vec3> ring, const AgentProfile& agent, double reach) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Pinch pinch = pinchBetween(ring[i], ring[nextIndex(i, ring.size())], border);
    // With no ground to follow, a border counts if it is no steeper above or below than a stair.
    if (pinch.clearance < reach &&
        std::abs(pinch.onBorder.z - pinch.onLeg.z) <= std::max(floorGapOf(agent), agent.step + pinch.clearance)) {
      return true;
    }
  }
  return false;
}

std::vector<Border> wallsNear(const Store& store, std::uint32_t sector, std::span<const Vec3> ring, double reach) {
  const Box3 own = boxAround(ring);
  const double rise = floorGapOf(store.agent) + reach;
  const Box3 box = column(plan(own).grown(reach), own.lo.z - rise, own.hi.z + rise);
  std::vector<Border> walls;
  store.forEachTile(box, sector, [&](const Tile& tile) {
    tile.borderTree.forEachNear(box, [&](std::uint32_t i) {
      const Border border = tile.borders[i].whole();
      if (boxAround(border.from, border.to).touches(box) && isNear(border, ring, store.agent, reach)) {
        walls.push_back(border);
      }
    });
  });
  // A long wall takes away much that the ends of short ones would otherwise cut up.
  std::ranges::stable_sort(walls, {}, [](const Border& border) { return -distance(border.from, border.to); });
  return walls;
}

}  // namespace navbake::runtime
