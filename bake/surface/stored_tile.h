// A tile's surface as bytes, for the build of navbake that wrote them and no other.
#pragma once

#include <unordered_map>

#include "bake/surface/tile_store.h"
#include "bake/surface/tile_surface.h"

namespace navbake {

/// One tile's place in a store. Objects are numbered within the tile, so that edits elsewhere leave its key alone.
class StoredTile {
 public:
  StoredTile(TileStore& store, const Tile& tile, const Sector& sector, const AgentProfile& agent);

  /// Nothing if it is not there, or if the rest of the level has changed what is solid under it.
  [[nodiscard]] std::optional<TileSurface> load(const Collision& collision) const;
  void save(const TileSurface& surface, const Soundings& soundings) const;

 private:
  TileStore& store_;
  const AgentProfile& agent_;
  std::vector<std::uint32_t> objects_;                        // the sector's number for each of the tile's
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;  // the reverse
  std::string key_;
};

}  // namespace navbake
