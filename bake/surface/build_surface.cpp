// The surface is cut from the level's own faces, a tile at a time, as if tagged objects were absent. Zones split it
// later. The stages are:
// 1. tiles.cpp: squares of the plan, with their solid triangles.
// 2. detail/, faces.cpp: patches and lumps for dense detail, and coplanar triangles merged into convex faces.
// 3. open_ground.cpp, carve.cpp, steep.cpp: convex pieces of upward faces, less what is covered, inside or steep.
// 4. ground_mesh.cpp, contour.cpp: each stretch of a piece's outline becomes a seam, a bridge, a wall or a ledge.
// 5. layers.cpp: joined ground that does not pass over itself.
// 6. erode.cpp, body_clearance.cpp: each layer, less a radius from its borders and wherever the body touches.
// 7. merge_layers.cpp: layers rejoined wherever that makes no overlap.
// 8. cells.cpp: outlines simplified inward, triangulated, and merged into convex cells that follow the ground.
// 9. boundary.cpp: walls and ledges as long, straight stretches.
// 10. cuts.cpp: passages between the cells of different layers and tiles.
#include "bake/surface/build_surface.h"

#include <numeric>

#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/platform/memory.h"
#include "bake/surface/cuts.h"
#include "bake/surface/stored_tile.h"

namespace navbake {
namespace {

class TileBuilder {
 public:
  TileBuilder(const Sector& sector, const Collision& collision, const AgentProfile& agent, const TileLimits& limits,
              const TileSource& source)
      : sector_(sector),
        collision_(collision),
        agent_(agent),
        source_(source),
        tiles_(surfaceTilesOf(sector, agent, limits)),
        index_(tiles_) {
    if (!source.keepsAny()) return;
    stored_ = parallelMap(tiles_.size(), [&](std::size_t i) { return StoredTile(tiles_[i], sector, agent); });
  }

  /// One for each tile, which is empty if it is not asked for.
  [[nodiscard]] std::vector<TileSurface> run(Reporter& reporter) const {
    const auto sizeOf = [&](std::size_t i) { return static_cast<double>(tiles_[i].items.size()); };
    std::vector<std::uint32_t> order;
    for (std::uint32_t i = 0; i < tiles_.size(); ++i) {
      if (source_.needsSurfaceOf(tiles_[i].core)) order.push_back(i);
    }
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

 private:
  TileSurface surfaceOf(std::size_t i, const std::function<void(double)>& advance) const {
    TileStore* store = source_.storeAt(mix(tiles_[i].core.lo, tiles_[i].core.hi, 0.5));
    if (store == nullptr) return buildTile(tiles_[i], sector_, collision_, agent_, advance, nullptr);
    std::string keys;
    const Box2 near = tiles_[i].core.grown(tileMargin(agent_) + solidQueryReach(agent_, collision_));
    for (const std::uint32_t other : index_.touching({&near, 1})) keys += stored_[other].key();
    const std::string surroundings = digestOf(keys);
    if (std::optional<TileSurface> known = stored_[i].load(*store, surroundings, collision_, agent_)) {
      advance(1);
      return std::move(*known);
    }
    SolidQueries queries;
    TileSurface surface = buildTile(tiles_[i], sector_, collision_, agent_, advance, &queries);
    stored_[i].save(*store, surroundings, surface, queries);
    return surface;
  }

  const Sector& sector_;
  const Collision& collision_;
  const AgentProfile& agent_;
  const TileSource& source_;
  std::vector<Tile> tiles_;
  TileIndex index_;
  std::vector<StoredTile> stored_;
};

}  // namespace

std::vector<Tile> surfaceTilesOf(const Sector& sector, const AgentProfile& agent, const TileLimits& limits) {
  std::vector<std::uint32_t> bearing;
  bearing.reserve(sector.triangles.size());
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (sector.objects[sector.triangles[i].object].bearsWeight()) bearing.push_back(i);
  }
  const double margin = tileMargin(agent) + kSameGround;
  // Fitting cells to slopes is slow, and takes only one core in each tile.
  constexpr std::ptrdiff_t kSlopeWeight = 8;  // a triangle that slopes by under 45 degrees counts as this many
  const auto isSlope = [&](std::uint32_t i) {
    const Vec3 normal = sector.triangles[i].areaNormal();
    const double aslant = dot(plan(normal), plan(normal));
    return normal.z > 0 && aslant > 0 && aslant < normal.z * normal.z;
  };
  const auto areFew = [&](std::span<const std::uint32_t> some) {
    if (some.size() > limits.mostTriangles) return false;
    return std::ssize(some) + (kSlopeWeight - 1) * std::ranges::count_if(some, isSlope) <=
           static_cast<std::ptrdiff_t>(limits.mostTriangles);
  };
  return splitIntoTiles(
      std::move(bearing), [&](std::uint32_t i) { return plan(sector.triangles[i].bounds()).grown(margin); }, areFew,
      std::max(limits.leastSize, 4 * margin));
}

Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits, const TileSource& source) {
  std::vector<TileSurface> parts = TileBuilder(sector, collision, agent, limits, source).run(reporter);
  TileSurface whole;
  whole.cells.reserve(totalSize(parts, &TileSurface::cells));
  whole.pieces.reserve(totalSize(parts, &TileSurface::pieces));
  whole.boundary.reserve(totalSize(parts, &TileSurface::boundary));
  for (std::size_t released = 0; TileSurface & part : parts) {
    for (const auto [cell, corner] : part.onCuts) {
      whole.onCuts.push_back({cell + static_cast<CellId>(whole.cells.size()), corner});
    }
    appendCells(whole.cells, std::move(part.cells));
    append(whole.pieces, std::move(part.pieces));
    append(whole.boundary, std::move(part.boundary));
    // The parts' memory is in small blocks that the whole cannot use, so it would be held twice.
    constexpr std::size_t kManyPieces = 50'000;
    if (whole.pieces.size() < released + kManyPieces) continue;
    released = whole.pieces.size();
    releaseFreeMemory();
  }
  Ground ground(std::move(whole.pieces), agent, &collision);
  joinAcrossCuts(whole.cells, whole.onCuts, ground, agent);
  return {agent, std::move(whole.cells), std::move(ground), std::move(whole.boundary)};
}

}  // namespace navbake
