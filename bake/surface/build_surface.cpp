#include "bake/surface/build_surface.h"

#include <numeric>

#include "bake/core/parallel.h"
#include "bake/surface/cuts.h"
#include "bake/surface/stored_tile.h"

namespace navbake {
namespace {

/// Calls take(number, surface) for each tile, from any thread.
void buildTiles(const std::vector<Tile>& tiles, const Sector& sector, const Collision& collision,
                const AgentProfile& agent, Reporter& reporter, TileStore* store,
                const std::function<void(std::size_t, TileSurface)>& take) {
  const auto sizeOf = [&](std::size_t i) { return static_cast<double>(tiles[i].triangles.size()); };
  double total = 0;
  for (std::size_t i = 0; i < tiles.size(); ++i) total += sizeOf(i);
  // The largest first, so that the cores finish together.
  std::vector<std::size_t> order(tiles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), sizeOf);
  parallelInTurn(order.size(), [&](std::size_t turn) {
    const std::size_t i = order[turn];
    const auto advance = [&](double share) { reporter.advance(share * sizeOf(i) / total); };
    if (store == nullptr) {
      take(i, buildTile(tiles[i], sector, collision, agent, advance, nullptr));
      return;
    }
    const StoredTile stored(*store, tiles[i], sector, agent);
    if (std::optional<TileSurface> known = stored.load(collision)) {
      advance(1);
      take(i, std::move(*known));
      return;
    }
    Soundings soundings;
    TileSurface surface = buildTile(tiles[i], sector, collision, agent, advance, &soundings);
    stored.save(surface, soundings);
    take(i, std::move(surface));
  });
}

}  // namespace

Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits, TileStore* store) {
  const std::vector<Tile> tiles = splitIntoTiles(sector, tileMargin(agent) + kCrack, limits);
  std::vector<TileSurface> parts(tiles.size());
  buildTiles(tiles, sector, collision, agent, reporter, store,
             [&](std::size_t i, TileSurface surface) { parts[i] = std::move(surface); });
  TileSurface whole;
  std::size_t pieceCount = 0;
  for (const TileSurface& part : parts) pieceCount += part.pieces.size();
  whole.pieces.reserve(pieceCount);
  for (TileSurface& part : parts) {
    appendCells(whole.cells, std::move(part.cells));
    append(whole.pieces, std::move(part.pieces));
    append(whole.boundary, std::move(part.boundary));
  }
  Ground ground(std::move(whole.pieces));
  joinAcrossCuts(whole.cells, ground, agent);
  return {agent, std::move(whole.cells), std::move(ground), std::move(whole.boundary)};
}

void storeTiles(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                TileShare share, TileStore& store) {
  std::vector<Tile> tiles = splitIntoTiles(sector, tileMargin(agent) + kCrack, {});
  std::vector<Tile> own;
  for (std::size_t i = share.index; i < tiles.size(); i += share.count) own.push_back(std::move(tiles[i]));
  buildTiles(own, sector, collision, agent, reporter, &store, [](std::size_t, const TileSurface&) {});
}

}  // namespace navbake
