// After the surface, a square is divided while more than 400 cells touch it, but not below 32 m. With the default
// agent, a tile's brinks depend on the level within 3 m, its links on that within 13 m, and its annotation on that
// within about 7 m of its nodes and edges. For annotation, a tile is divided again while it has more than 250 nodes,
// but not below 16 m, so that a grid over open ground is annotated in parts.
#include "bake/pipeline/tiling.h"

#include <algorithm>

#include "bake/core/digest.h"
#include "bake/core/lists.h"

namespace navbake {

Tiling::Tiling(const Arena& arena, const TileLimits& limits, std::string settings, TileSource source)
    : zones_(arena.zones), settings_(std::move(settings)), source_(std::move(source)) {
  const std::vector<Cell>& cells = arena.surface.cells();
  const auto boxOf = [&](CellId cell) { return plan(boxAround(cells[cell].corners)); };

  const auto areFew = [&](std::span<const CellId> some) { return some.size() <= limits.mostCells; };
  tiles_ = splitIntoTiles(numbersBelow(cells.size()), boxOf, areFew, limits.leastSize);
  for (const Tile& tile : tiles_) {
    const Box2 ground = boxOf(tile.items[0]).within(tile.core);
    anchors_.push_back(mix(ground.lo, ground.hi, 0.5));
  }
  if (tiles_.empty()) {
    tiles_.emplace_back();
    anchors_.emplace_back();
  }
  index_ = TileIndex(tiles_);
  if (keepsResults()) level_ = std::make_shared<LevelDigest>(arena);
}

Tiling Tiling::dividedAmong(std::span<const Vec2> nodes) const {
  std::vector<std::vector<Vec2>> owned(tiles_.size());
  for (const Vec2 node : nodes) owned[index_.at(node).value_or(0)].push_back(node);
  Tiling finer = *this;
  finer.tiles_.clear();
  finer.anchors_.clear();
  for (std::size_t i = 0; i < tiles_.size(); ++i) finer.addDivided(tiles_[i].core, anchors_[i], owned[i]);
  finer.index_ = TileIndex(finer.tiles_);
  return finer;
}

void Tiling::addDivided(const Box2& core, Vec2 anchor, std::span<Vec2> nodes) {
  constexpr std::size_t kMostNodes = 250;
  constexpr double kLeastSize = 16;  // metres
  if (nodes.size() <= kMostNodes || core.size().x < 2 * kLeastSize) {
    tiles_.push_back({core});
    anchors_.push_back(anchor);
    return;
  }
  for (const Box2& quarter : quartersOf(core)) {
    const std::span<Vec2> others = std::ranges::partition(nodes, [&](Vec2 node) { return quarter.contains(node); });
    addDivided(quarter, anchor, nodes.first(nodes.size() - others.size()));
    nodes = others;
  }
}

std::string Tiling::keyOf(std::size_t tile, std::span<const Box2> areas, ByteWriter inputs) const {
  inputs.put(settings_, tiles_[tile].core, areas, zones_.fingerprintOf(areas));
  for (const Box2& area : areas) inputs.put(level_->of(area));
  return digestOf(inputs.bytes);
}

}  // namespace navbake
