// The tiles by which a sector's links are searched for and its graphs are annotated.
#pragma once

#include "bake/core/bytes.h"
#include "bake/links/link.h"
#include "bake/pipeline/level_digest.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// The tiles of one sector for one agent, and the keys of what is worked out for them.
class Tiling {
 public:
  /// `settings` stands for all that decides a tile's results, besides what is in the arena. The arena's zones must
  /// outlive this.
  Tiling(const Arena& arena, const TileLimits& limits, std::string settings, TileSource source);

  /// The same, with the tiles that hold many of a graph's nodes divided further. Its tiles have no items.
  [[nodiscard]] Tiling dividedAmong(std::span<const Vec2> nodes) const;

  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  /// Its items are the cells of the arena's surface that touch it.
  [[nodiscard]] const Tile& operator[](std::size_t tile) const { return tiles_[tile]; }
  /// The tile that a point belongs to. What is off the surface may be in none, and then goes with the first.
  [[nodiscard]] std::uint32_t tileAt(Vec3 point) const { return index_.at(plan(point)).value_or(0); }
  [[nodiscard]] bool isWanted(std::size_t tile) const { return source_.wants(anchors_[tile]); }
  [[nodiscard]] bool keepsResults() const { return source_.keepsAny(); }

  /// The result of make(), from the store if it is there. It must depend on nothing but the level within `areas` and
  /// what inputs(writer) writes, and must not hold the number of any cell or object of the sector.
  template <class Inputs, class Make>
  [[nodiscard]] auto remembered(std::size_t tile, std::span<const Box2> areas, Inputs inputs, Make make) const {
    TileStore* store = source_.storeAt(anchors_[tile]);
    if (store == nullptr) return make();
    ByteWriter described;
    inputs(described);
    const std::string key = keyOf(tile, areas, std::move(described));
    if (const auto bytes = store->load(key)) return valueIn<decltype(make())>(*bytes);
    auto made = make();
    store->save(key, bytesOf(made));
    return made;
  }

 private:
  void addDivided(const Box2& core, Vec2 anchor, std::span<Vec2> nodes);
  [[nodiscard]] std::string keyOf(std::size_t tile, std::span<const Box2> areas, ByteWriter inputs) const;

  const Zones& zones_;
  std::string settings_;
  TileSource source_;
  std::vector<Tile> tiles_;
  TileIndex index_;
  std::vector<Vec2> anchors_;  // a point of each tile that has ground
  std::shared_ptr<const LevelDigest> level_;
};

}  // namespace navbake
