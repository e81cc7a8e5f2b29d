#include "bake/surface/tiles.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

// The world's origin lies a third of the way across a square of every size. So a level built round it is not cut in
// four for nothing, and cuts miss the round numbers where walls stand.
constexpr double kRootSize = 0x1p22;
constexpr double kRootCorner = -1398101.3125;
static_assert(kRootCorner < -kWorldLimit && kRootCorner + kRootSize > kWorldLimit);

std::array<Box2, 4> quartersOf(const Box2& box) {
  const Vec2 middle = mix(box.lo, box.hi, 0.5);
  return {{{box.lo, middle},
           {{middle.x, box.lo.y}, {box.hi.x, middle.y}},
           {{box.lo.x, middle.y}, {middle.x, box.hi.y}},
           {middle, box.hi}}};
}

struct TileSplitter {
  const Sector& sector;
  double margin = 0;
  const TileLimits& limits;
  Box2 all;  // that any triangle reaches

  [[nodiscard]] Box2 reachOf(std::uint32_t triangle) const {
    return plan(sector.triangles[triangle].bounds()).grown(margin);
  }

  [[nodiscard]] std::vector<Tile> leavesOf(Tile tile) const {
    std::vector<Tile> leaves;
    if (tile.triangles.empty()) return leaves;
    if (tile.triangles.size() <= limits.mostTriangles ||
        tile.core.size().x < 2 * std::max(limits.leastSize, 4 * margin)) {
      leaves.push_back(std::move(tile));
      return leaves;
    }
    const std::array<Box2, 4> quarters = quartersOf(tile.core);
    const auto isUsed = [&](const Box2& quarter) { return all.touches(quarter); };
    if (std::ranges::count_if(quarters, isUsed) == 1) {
      return leavesOf({*std::ranges::find_if(quarters, isUsed), std::move(tile.triangles)});
    }
    std::array<std::vector<std::uint32_t>, 4> parts;
    for (const std::uint32_t i : std::exchange(tile.triangles, {})) {
      const Box2 reach = reachOf(i);
      for (std::size_t k = 0; k < 4; ++k) {
        if (reach.touches(quarters[k])) parts[k].push_back(i);
      }
    }
    return concatenated(
        parallelMap(4, [&](std::size_t k) { return leavesOf({quarters[3 - k], std::move(parts[3 - k])}); }));
  }
};

}  // namespace

std::vector<Tile> splitIntoTiles(const Sector& sector, double margin, const TileLimits& limits) {
  Tile root{{{kRootCorner, kRootCorner}, {kRootCorner + kRootSize, kRootCorner + kRootSize}}, {}};
  root.triangles.reserve(sector.triangles.size());
  TileSplitter splitter{sector, margin, limits, {}};
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (!sector.objects[sector.triangles[i].object].bearsWeight()) continue;
    root.triangles.push_back(i);
    const auto [lo, hi] = splitter.reachOf(i);
    splitter.all.add(lo);
    splitter.all.add(hi);
  }
  return splitter.leavesOf(std::move(root));
}

std::vector<std::uint32_t> TileIndex::touching(std::span<const Box2> areas) const {
  std::set<std::uint32_t> found;
  for (const Box2& area : areas) tree_.forEach(column(area), [&](std::uint32_t i) { found.insert(i); });
  return {found.begin(), found.end()};
}

std::vector<std::uint32_t> TileIndex::around(TileShare share, int rings) const {
  std::vector<std::uint32_t> tiles;
  for (std::uint32_t i = 0; i < cores_.size(); ++i) {
    if (share.holds(i, cores_.size())) tiles.push_back(i);
  }
  for (; rings > 0 && tiles.size() < cores_.size(); --rings) {
    std::vector<Box2> areas;
    areas.reserve(tiles.size());
    for (const std::uint32_t i : tiles) areas.push_back(cores_[i].grown(1));
    tiles = touching(areas);
  }
  return tiles;
}

}  // namespace navbake
