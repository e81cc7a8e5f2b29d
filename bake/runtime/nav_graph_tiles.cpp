// Loading and dropping the tiles of a pack.
#include "bake/core/text.h"
#include "bake/runtime/nav_graph.h"
#include "bake/runtime/store.h"
#include "bake/runtime/tiles/tile_bytes.h"

namespace navbake {

constexpr const char* kNoPack = "the graph has no pack to read tiles from; open it with openPack, or give their bytes";

std::size_t NavGraph::tileCount() const { return store_->tiles.size(); }

std::optional<TileInfo> NavGraph::tile(TileId tile) const {
  if (tile >= tileCount()) return std::nullopt;
  const runtime::TileEntry& entry = store_->entries[tile];
  return TileInfo{store_->sectorNames[entry.sector],
                  boxAround(frame().toFile(entry.bounds.lo), frame().toFile(entry.bounds.hi)), entry.offset, entry.size,
                  store_->tiles[tile].loaded};
}

Result<bool> NavGraph::loadTile(TileId tile, std::string_view bytes) {
  if (tile >= tileCount()) return Failure{"there is no tile " + std::to_string(tile)};
  if (store_->tiles[tile].loaded) return false;
  Result<runtime::Tile> read = readTile(bytes, *store_, tile);
  if (!read) return Failure{store_->source + ": " + read.error()};
  if (installTile(*store_, tile, *std::move(read))) return true;
  return Failure{store_->source + ": the pack is damaged: tile " + std::to_string(tile) + " overlaps another"};
}

Result<bool> NavGraph::loadTile(TileId tile) {
  const bool isMissing = tile < tileCount() && !store_->tiles[tile].loaded;
  if (isMissing && !store_->bytesOfTile) return Failure{kNoPack};
  return loadTile(tile, isMissing ? store_->bytesOfTile(store_->entries[tile]) : std::string());
}

bool NavGraph::dropTile(TileId tile) {
  // One that came from no pack could never be loaded again.
  if (tile >= tileCount() || !store_->tiles[tile].loaded || store_->entries[tile].size == 0) return false;
  runtime::dropTile(*store_, tile);
  return true;
}

Result<std::size_t> NavGraph::setLoaded(const std::function<bool(const TileInfo&)>& wanted) {
  std::vector<TileId> missing;
  std::vector<TileId> unwanted;
  for (TileId id = 0; id < tileCount(); ++id) {
    const TileInfo info = tile(id).value_or(TileInfo{});
    if (wanted(info) != info.loaded) (info.loaded ? unwanted : missing).push_back(id);
  }
  if (!missing.empty() && !store_->bytesOfTile) return Failure{kNoPack};
  std::size_t changed = 0;
  for (const TileId id : unwanted) changed += dropTile(id) ? 1U : 0U;
  for (const TileId id : missing) {
    if (const Result<bool> loaded = loadTile(id); !loaded) return Failure{loaded.error()};
  }
  return changed + missing.size();
}

Result<std::size_t> NavGraph::setSectorLoaded(std::string_view sector, bool loaded) {
  if (store_->sectorNamed(sector) >= store_->sectorNames.size()) {
    return Failure{"there is no sector " + inQuotes(sector)};
  }
  return setLoaded([&](const TileInfo& info) { return info.sector == sector ? loaded : info.loaded; });
}

}  // namespace navbake
