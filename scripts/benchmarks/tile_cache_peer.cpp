#include "scripts/benchmarks/tile_cache_peer.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <recastnavigation/Recast.h>

#include <stdexcept>

#include "bake/runtime/queries.h"
#include "bake/tools/export/detour_export.h"
#include "bake/tools/export/detour_mesh.h"

namespace navbake {
namespace {

constexpr int kTileCells = 48;
constexpr int kBorderCells = 3;

struct Copier : dtTileCacheCompressor {
  int maxCompressedSize(const int size) override { return size; }
  dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int /*most*/,
                    int* written) override {
    std::copy_n(from, *written = size, to);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int most,
                      int* written) override {
    return compress(from, size, to, most, written);
  }
};

void require(bool holds) {
  if (!holds) throw std::runtime_error("Detour's tile cache failed");
}

}  // namespace

struct TileCachePeer::Parts {
  dtTileCacheAlloc allocator;
  Copier copier;
  dtTileCache cache;
  dtNavMesh mesh;

  void rebuild() {
    for (bool done = false; !done;) require(dtStatusSucceed(cache.update(0, &mesh, &done)));
  }

  void addTile(const NavGraph& graph, const Box3& bounds, int column, int row) {
    const dtTileCacheParams& params = *cache.getParams();
    const auto at = [&](int x, double y, int z) {
      return Vec3{bounds.lo.x + 1.0 * params.cs * x, y, bounds.lo.z + 1.0 * params.cs * z};
    };
    const Vec3 lo = at(column * kTileCells - kBorderCells, bounds.lo.y, row * kTileCells - kBorderCells);
    const Vec3 hi = at((column + 1) * kTileCells + kBorderCells, bounds.hi.y, (row + 1) * kTileCells + kBorderCells);
    const Frame frame = detourFrameOf(graph.frame());
    const auto inLevel = [&](Vec3 point) { return graph.frame().toFile(frame.toWorking(point)); };
    const auto inDetour = [&](Vec3 point) { return inFloats(frame.toFile(graph.frame().toWorking(point))); };
    const int climb = static_cast<int>(params.walkableClimb / params.ch);
    const int height = static_cast<int>(params.walkableHeight / params.ch);
    constexpr int kWidth = kTileCells + 2 * kBorderCells;

    rcContext context(false);
    rcHeightfield field;
    require(rcCreateHeightfield(&context, field, kWidth, kWidth, inFloats(lo).data(), inFloats(hi).data(), params.cs,
                                params.ch));
    forEachPolygonIn(graph, boxAround(inLevel(lo), inLevel(hi)), {}, [&](const GroundPolygon& polygon) {
      for (std::size_t i = 2; i < polygon.corners.size(); ++i) {
        rcRasterizeTriangle(&context, inDetour(polygon.corners[0]).data(), inDetour(polygon.corners[i - 1]).data(),
                            inDetour(polygon.corners[i]).data(), RC_WALKABLE_AREA, field, climb);
      }
    });
    rcCompactHeightfield compact;
    rcHeightfieldLayerSet layers;
    require(rcBuildCompactHeightfield(&context, height, climb, field, compact) &&
            rcBuildHeightfieldLayers(&context, compact, kBorderCells, height, layers));
    for (int i = 0; i < layers.nlayers; ++i) {
      const rcHeightfieldLayer& layer = layers.layers[i];
      const auto byte = [](int value) { return static_cast<unsigned char>(value); };
      dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                    DT_TILECACHE_VERSION,
                                    column,
                                    row,
                                    i,
                                    {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
                                    {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
                                    static_cast<std::uint16_t>(layer.hmin),
                                    static_cast<std::uint16_t>(layer.hmax),
                                    byte(layer.width),
                                    byte(layer.height),
                                    byte(layer.minx),
                                    byte(layer.maxx),
                                    byte(layer.miny),
                                    byte(layer.maxy)};
      unsigned char* data = nullptr;
      int size = 0;
      require(dtStatusSucceed(
                  dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas, layer.cons, &data, &size)) &&
              dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)));
    }
    require(dtStatusSucceed(cache.buildNavMeshTilesAt(column, row, &mesh)));
  }
};

TileCachePeer::TileCachePeer(const NavGraph& graph) : parts_(std::make_unique<Parts>()) {
  const Frame frame = detourFrameOf(graph.frame());
  Box3 bounds;
  for (TileId tile = 0; tile < graph.tileCount(); ++tile) {
    const Box3 own = graph.tile(tile).value_or(TileInfo{}).bounds;
    for (const Vec3 corner : {own.lo, own.hi}) bounds.add(frame.toFile(graph.frame().toWorking(corner)));
  }
  const auto inUnits = [&](double metres) { return static_cast<float>(metres * frame.unitsPerMetre); };
  const AgentProfile& agent = graph.agent();
  bounds = bounds.grown(inUnits(agent.radius));
  const float cell = inUnits(agent.radius / 3);
  const auto [x, y, z] = inFloats(bounds.lo);
  constexpr int kMostTiles = 1 << 14;
  const dtTileCacheParams params{
      {x, y, z},           cell, cell,       kTileCells, kTileCells, inUnits(agent.height), inUnits(agent.radius),
      inUnits(agent.step), 1.3F, kMostTiles, 128};
  const dtNavMeshParams meshParams{{x, y, z}, kTileCells * cell, kTileCells * cell, kMostTiles, 256};
  require(dtStatusSucceed(parts_->cache.init(&params, &parts_->allocator, &parts_->copier, nullptr)) &&
          dtStatusSucceed(parts_->mesh.init(&meshParams)));
  for (int column = 0; column < bounds.size().x / (kTileCells * cell); ++column) {
    for (int row = 0; row < bounds.size().z / (kTileCells * cell); ++row) parts_->addTile(graph, bounds, column, row);
  }
}

TileCachePeer::~TileCachePeer() = default;

unsigned TileCachePeer::add(Vec3 base, double radius, double height) {
  dtObstacleRef obstacle = 0;
  require(dtStatusSucceed(parts_->cache.addObstacle(inFloats(base).data(), static_cast<float>(radius),
                                                    static_cast<float>(height), &obstacle)));
  parts_->rebuild();
  return obstacle;
}

void TileCachePeer::remove(unsigned obstacle) {
  require(dtStatusSucceed(parts_->cache.removeObstacle(obstacle)));
  parts_->rebuild();
}

}  // namespace navbake
