// A tile's surface in a store.
#pragma once

#include "bake/surface/tile_store.h"
#include "bake/surface/tile_surface.h"

namespace navbake {

/// One tile's key and bytes. Objects are numbered within the tile, so that edits elsewhere leave both alone.
class StoredTile {
 public:
  StoredTile() = default;
  StoredTile(const Tile& tile, const Sector& sector, const AgentProfile& agent);

  [[nodiscard]] const std::string& key() const { return key_; }

  // `surroundings` stands for the triangles of all tiles within solidQueryReach.

  /// Nothing if it is not there, or if the rest of the level has changed what is solid under it.
  [[nodiscard]] std::optional<TileSurface> load(TileStore& store, const std::string& surroundings,
                                                const Collision& collision, const AgentProfile& agent) const;
  void save(TileStore& store, const std::string& surroundings, TileSurface& surface, const SolidQueries& queries) const;

 private:
  std::vector<std::uint32_t> objects_;  // the sector's number for each of the tile's
  std::string key_;
};

}  // namespace navbake
