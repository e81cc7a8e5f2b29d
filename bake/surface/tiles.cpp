// A square is divided in four while it has more than 16,000 triangles (fewer, if many are slopes), but not below 32 m
// or four margins, so a bare plate of any size stays whole. Tiles change where cells are divided. They change what is
// joined only where a way is at the agent's very limit, as where a full step lies across a gap.
#include "bake/surface/tiles.h"

#include <algorithm>
#include <array>
#include <utility>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

// The world's origin lies a third of the way across a square of every size. So a level built round it is not cut in
// four for nothing, and cuts miss the round numbers where walls stand.
constexpr double kRootSize = 0x1p22;
constexpr double kRootCorner = -1398101.3125;
static_assert(kRootCorner < -kWorldLimit && kRootCorner + kRootSize > kWorldLimit);

struct TileSplitter {
  const std::function<Box2(std::uint32_t)>& boxOf;
  const AreFew& areFew;
  double leastSize = 0;
  Box2 all;  // holds every item

  [[nodiscard]] std::vector<Tile> leavesOf(Tile tile) const {
    std::vector<Tile> leaves;
    if (tile.items.empty()) return leaves;
    if (tile.core.size().x < 2 * leastSize || areFew(tile.items)) {
      tile.items.shrink_to_fit();
      leaves.push_back(std::move(tile));
      return leaves;
    }
    const std::array<Box2, 4> quarters = quartersOf(tile.core);
    const auto isUsed = [&](const Box2& quarter) { return all.touches(quarter); };
    if (std::ranges::count_if(quarters, isUsed) == 1) {
      return leavesOf({*std::ranges::find_if(quarters, isUsed), std::move(tile.items)});
    }
    std::array<std::vector<std::uint32_t>, 4> parts;
    for (auto& part : parts) part.reserve(tile.items.size() / 3);
    const Vec2 middle = quarters[0].hi;
    for (const std::uint32_t i : std::exchange(tile.items, {})) {
      // It touches the whole, so only the middle matters.
      const auto [lo, hi] = boxOf(i);
      if (lo.x <= middle.x && lo.y <= middle.y) parts[0].push_back(i);
      if (hi.x >= middle.x && lo.y <= middle.y) parts[1].push_back(i);
      if (lo.x <= middle.x && hi.y >= middle.y) parts[2].push_back(i);
      if (hi.x >= middle.x && hi.y >= middle.y) parts[3].push_back(i);
    }
    return concatenated(
        parallelMap(4, [&](std::size_t k) { return leavesOf({quarters[3 - k], std::move(parts[3 - k])}); }));
  }
};

}  // namespace

std::array<Box2, 4> quartersOf(const Box2& box) {
  const Vec2 middle = mix(box.lo, box.hi, 0.5);
  return {{{box.lo, middle},
           {{middle.x, box.lo.y}, {box.hi.x, middle.y}},
           {{box.lo.x, middle.y}, {middle.x, box.hi.y}},
           {middle, box.hi}}};
}

std::vector<Tile> splitIntoTiles(std::vector<std::uint32_t> items, const std::function<Box2(std::uint32_t)>& boxOf,
                                 const AreFew& areFew, double leastSize) {
  TileSplitter splitter{boxOf, areFew, leastSize, {}};
  for (const std::uint32_t i : items) splitter.all.addBox(boxOf(i));
  return splitter.leavesOf(
      {{{kRootCorner, kRootCorner}, {kRootCorner + kRootSize, kRootCorner + kRootSize}}, std::move(items)});
}

TileIndex::TileIndex(std::span<const Tile> tiles) {
  for (const Tile& tile : tiles) cores_.push_back(tile.core);
  tree_ = BoxTree::of(cores_, [](const Box2& core) { return column(core, 0, 0); });
}

std::optional<std::uint32_t> TileIndex::at(Vec2 point) const {
  std::optional<std::uint32_t> found;
  tree_.forEach(column({point, point}), [&](std::uint32_t i) {
    if (cores_[i].contains(point) && point.x < cores_[i].hi.x && point.y < cores_[i].hi.y) found = i;
  });
  return found;
}

bool TileSource::needsSurfaceOf(const Box2& core) const {
  // With the usual agents, a tile's links depend on the ground within about 30 m. What a shard cannot see enough for is
  // left to the merge.
  constexpr double kShareMargin = 60;  // metres
  return shard_ == nullptr || !share_.touching(std::array{core.grown(kShareMargin)}).empty();
}

}  // namespace navbake
