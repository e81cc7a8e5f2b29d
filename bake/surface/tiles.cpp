#include "bake/surface/tiles.h"

#include <algorithm>
#include <array>
#include <set>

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

}  // namespace

std::vector<Tile> splitIntoTiles(const Sector& sector, double margin, const TileLimits& limits) {
  Tile root{{{kRootCorner, kRootCorner}, {kRootCorner + kRootSize, kRootCorner + kRootSize}}, {}};
  std::vector<Box2> reach(sector.triangles.size());
  Box2 all;
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (!sector.blocks(sector.triangles[i])) continue;
    root.triangles.push_back(i);
    reach[i] = plan(sector.triangles[i].bounds()).grown(margin);
    all.add(reach[i].lo);
    all.add(reach[i].hi);
  }
  const double leastSize = std::max(limits.leastSize, 4 * margin);
  std::vector<Tile> tiles;
  std::vector<Tile> waiting;
  waiting.push_back(std::move(root));
  while (!waiting.empty()) {
    Tile tile = std::move(waiting.back());
    waiting.pop_back();
    if (tile.triangles.empty()) continue;
    if (tile.triangles.size() <= limits.mostTriangles || tile.core.size().x < 2 * leastSize) {
      tiles.push_back(std::move(tile));
      continue;
    }
    const std::array<Box2, 4> quarters = quartersOf(tile.core);
    const auto isUsed = [&](const Box2& quarter) { return all.touches(quarter); };
    if (std::ranges::count_if(quarters, isUsed) == 1) {
      waiting.push_back({*std::ranges::find_if(quarters, isUsed), std::move(tile.triangles)});
      continue;
    }
    for (const Box2& quarter : quarters) {
      Tile& part = waiting.emplace_back(Tile{quarter, {}});
      for (const std::uint32_t i : tile.triangles) {
        if (reach[i].touches(quarter)) part.triangles.push_back(i);
      }
    }
  }
  return tiles;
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
