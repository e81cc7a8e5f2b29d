#pragma once

#include <cstdint>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/model/scene.h"
#include "bake/surface/tile_store.h"

namespace navbake {

/// A square of the plan whose surface is built on its own.
struct Tile {
  Box2 core;
  std::vector<std::uint32_t> triangles;  ///< those that bear weight and come within the margin of the core, in order
};

/// When a square is divided in four.
struct TileLimits {
  std::size_t mostTriangles = 16000;
  double leastSize = 32;  // metres
  /// With more triangles than this, the stages after the surface go by tiles too. Below it they are quicker whole.
  std::size_t largestWhole = 100000;
};

/// The leaves of a quadtree that is fixed in world space, so that an edit changes only the tiles that it touches.
/// A square is divided only for the number of its triangles: a bare plate of any size stays whole.
std::vector<Tile> splitIntoTiles(const Sector& sector, double margin, const TileLimits& limits);

/// Finds tiles by their cores. Its answers are in order.
class TileIndex {
 public:
  template <class Tiles>
  explicit TileIndex(const Tiles& tiles) {
    for (const auto& tile : tiles) cores_.push_back(tile.core);
    tree_ = BoxTree::of(cores_, [](const Box2& core) { return column(core, 0, 0); });
  }

  [[nodiscard]] std::vector<std::uint32_t> touching(std::span<const Box2> areas) const;
  /// Those of a share, and so many rings of tiles round it.
  [[nodiscard]] std::vector<std::uint32_t> around(TileShare share, int rings) const;

 private:
  std::vector<Box2> cores_;
  BoxTree tree_;
};

}  // namespace navbake
