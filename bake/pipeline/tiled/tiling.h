// A large sector's links and graph are worked out tile by tile, each from its surroundings alone. docs/pipeline.md
// says why.
#pragma once

#include "bake/core/bytes.h"
#include "bake/links/link.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// The tiles of one sector for one agent, and the store of what is worked out for them.
class Tiling {
 public:
  /// `settings` stands for all that decides a tile's results, besides what is in the arena.
  Tiling(const Arena& arena, std::string settings, const TileWork& work);
  Tiling(const Tiling&) = delete;
  Tiling& operator=(const Tiling&) = delete;

  /// Its surface stays whole when the area's is narrowed.
  [[nodiscard]] const Arena& arena() const { return arena_; }
  [[nodiscard]] const Surface& surface() const { return surface_; }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] const Box2& coreOf(std::size_t tile) const { return surface_.tiles()[tile].core; }
  [[nodiscard]] CellRange cellsOf(std::size_t tile) const { return cells_[tile]; }
  [[nodiscard]] std::uint32_t tileOf(CellId cell) const { return surface_.cells()[cell].tile; }
  [[nodiscard]] const TileIndex& index() const { return index_; }
  /// Those that have cells, and are in the share or in so many rings round it.
  [[nodiscard]] std::vector<std::uint32_t> wanted(int rings) const;

  /// The result of make(), from the store if it is there. It must depend on nothing but the bytes that inputs() gives
  /// and the level within `areas`, and must not hold the number of any cell or object of the sector.
  template <class Inputs, class Make>
  [[nodiscard]] auto remembered(std::size_t tile, std::span<const Box2> areas, Inputs inputs, Make make) const {
    TileStore* store = work_.storeOf(tile, size());
    if (store == nullptr) return make();
    const std::string key = keyOf(tile, areas, inputs());
    if (const auto bytes = store->load(key)) return ByteReader(*bytes).take<decltype(make())>();
    auto made = make();
    store->save(key, bytesOf(made));
    return made;
  }

 private:
  [[nodiscard]] std::string fingerprintOf(std::size_t tile) const;
  [[nodiscard]] std::string keyOf(std::size_t tile, std::span<const Box2> areas, const std::string& inputs) const;

  Surface surface_;
  Arena arena_;
  std::string settings_;
  TileWork work_;
  TileIndex index_;
  std::vector<CellRange> cells_;
  std::vector<std::string> fingerprints_;
};

}  // namespace navbake
