#include "bake/surface/build_surface.h"

#include <numeric>

#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/surface/cuts.h"
#include "bake/surface/stored_tile.h"

namespace navbake {
namespace {

class TileBuilder {
 public:
  TileBuilder(const Sector& sector, const Collision& collision, const AgentProfile& agent, const TileLimits& limits,
              const TileWork& work)
      : sector_(sector),
        collision_(collision),
        agent_(agent),
        work_(work),
        tiles_(splitIntoTiles(sector, tileMargin(agent) + kSameGround, limits)),
        index_(tiles_) {
    if (work.store == nullptr) return;
    stored_ =
        parallelMap(tiles_.size(), [&](std::size_t i) { return StoredTile(tiles_[i], sector, collision, agent); });
  }

  /// One for each tile, which is empty if it is not asked for.
  [[nodiscard]] std::vector<TileSurface> run(Reporter& reporter) const {
    const auto sizeOf = [&](std::size_t i) { return static_cast<double>(tiles_[i].triangles.size()); };
    std::vector<std::uint32_t> order = index_.around(work_.share, work_.rings);
    double total = 0;
    for (const std::uint32_t i : order) total += sizeOf(i);
    // The largest first, so that the cores finish together.
    std::ranges::stable_sort(order, std::greater(), sizeOf);
    std::vector<TileSurface> parts(tiles_.size());
    parallelInTurn(order.size(), [&](std::size_t turn) {
      const std::size_t i = order[turn];
      parts[i] = surfaceOf(i, [&](double share) { reporter.advance(share * sizeOf(i) / total); });
    });
    return parts;
  }

  [[nodiscard]] const Box2& coreOf(std::size_t i) const { return tiles_[i].core; }

 private:
  TileSurface surfaceOf(std::size_t i, const std::function<void(double)>& advance) const {
    TileStore* store = work_.storeOf(i, tiles_.size());
    if (store == nullptr) return buildTile(tiles_[i], sector_, collision_, agent_, advance, nullptr);
    std::string keys;
    const Box2 near = tiles_[i].core.grown(tileMargin(agent_) + soundingReach(agent_, collision_));
    for (const std::uint32_t other : index_.touching({&near, 1})) keys += stored_[other].key();
    const std::string surroundings = digestOf(keys);
    if (std::optional<TileSurface> known = stored_[i].load(*store, surroundings, collision_, agent_)) {
      advance(1);
      return std::move(*known);
    }
    Soundings soundings;
    TileSurface surface = buildTile(tiles_[i], sector_, collision_, agent_, advance, &soundings);
    stored_[i].save(*store, surroundings, surface, soundings);
    return surface;
  }

  const Sector& sector_;
  const Collision& collision_;
  const AgentProfile& agent_;
  const TileWork& work_;
  std::vector<Tile> tiles_;
  TileIndex index_;
  std::vector<StoredTile> stored_;
};

}  // namespace

Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits, const TileWork& work) {
  const TileBuilder builder(sector, collision, agent, limits, work);
  std::vector<TileSurface> parts = builder.run(reporter);
  TileSurface whole;
  whole.cells.reserve(totalSize(parts, &TileSurface::cells));
  whole.pieces.reserve(totalSize(parts, &TileSurface::pieces));
  whole.boundary.reserve(totalSize(parts, &TileSurface::boundary));
  std::vector<SurfaceTile> tiles;
  for (TileSurface& part : parts) {
    const auto number = static_cast<std::uint32_t>(tiles.size());
    for (Cell& cell : part.cells) cell.tile = number;
    tiles.push_back({builder.coreOf(number), std::move(part.digest), whole.boundary.size(), part.boundary.size()});
    appendCells(whole.cells, std::move(part.cells));
    append(whole.pieces, std::move(part.pieces));
    append(whole.boundary, std::move(part.boundary));
  }
  Ground ground(std::move(whole.pieces), agent, &collision);
  joinAcrossCuts(whole.cells, ground, agent);
  return {agent, std::move(whole.cells), std::move(ground), std::move(whole.boundary), std::move(tiles)};
}

}  // namespace navbake
