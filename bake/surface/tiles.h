// Tiles are the leaves of a quadtree that is fixed in world space, so an edit changes only the tiles that it touches.
// Each stage divides a square by the number of things in it that cost that stage time.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/surface/tile_store.h"

namespace navbake {

/// A square of the plan that is worked on apart.
struct Tile {
  Box2 core;
  std::vector<std::uint32_t> items;  ///< the triangles or cells that touch it, in order
};

/// When a square is divided in four.
struct TileLimits {
  std::size_t mostTriangles = 16000;  ///< for the surface; one of sloping ground counts as eight
  std::size_t mostCells = 400;        ///< for links and annotation
  double leastSize = 32;              ///< in metres
};

std::array<Box2, 4> quartersOf(const Box2& box);

using AreFew = std::function<bool(std::span<const std::uint32_t> items)>;

/// The tiles that the items' boxes touch. A square stays whole if few do, or if its quarters would be
/// smaller than `leastSize` metres.
std::vector<Tile> splitIntoTiles(std::vector<std::uint32_t> items, const std::function<Box2(std::uint32_t)>& boxOf,
                                 const AreFew& areFew, double leastSize);

/// Finds tiles by their cores.
class TileIndex {
 public:
  TileIndex() = default;
  explicit TileIndex(std::span<const Tile> tiles);

  /// The numbers of the tiles that touch any of the areas, in order.
  [[nodiscard]] std::vector<std::uint32_t> touching(std::span<const Box2> areas) const { return tree_.over(areas); }
  /// The tile that holds a point. A point on a side belongs to the tile on its greater side.
  [[nodiscard]] std::optional<std::uint32_t> at(Vec2 point) const;

 private:
  std::vector<Box2> cores_;
  BoxTree tree_;
};

/// Says which tiles of a sector a bake wants, and where their results are kept.
class TileSource {
 public:
  /// Wants every tile. With no cache, nothing is kept.
  explicit TileSource(TileStore* cache = nullptr) : cache_(cache) {}
  /// Wants the tiles over `share`, and keeps those in `shard`.
  TileSource(TileStore* cache, TileStore& shard, std::span<const Tile> share)
      : cache_(cache), shard_(&shard), share_(share) {}

  [[nodiscard]] bool keepsAny() const { return cache_ != nullptr || shard_ != nullptr; }
  /// Whether a tile is wanted for its own sake, given a point that stands for it.
  [[nodiscard]] bool wants(Vec2 point) const { return shard_ == nullptr || share_.at(point); }
  /// Whether a tile that is wanted may read the surface of this square.
  [[nodiscard]] bool needsSurfaceOf(const Box2& core) const;
  /// The store for the tile that a point stands for, or null.
  [[nodiscard]] TileStore* storeAt(Vec2 point) const { return shard_ != nullptr && wants(point) ? shard_ : cache_; }

 private:
  TileStore* cache_;
  TileStore* shard_ = nullptr;
  TileIndex share_;
};

}  // namespace navbake
