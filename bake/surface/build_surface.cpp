#include "bake/surface/build_surface.h"

#include "bake/core/parallel.h"
#include "bake/surface/boundary.h"
#include "bake/surface/cells.h"
#include "bake/surface/cuts.h"
#include "bake/surface/open_ground.h"

namespace navbake {
namespace {

struct TileSurface {
  std::vector<Cell> cells;
  std::vector<Piece> pieces;
  std::vector<Border> boundary;
};

/// Far enough that the false ledge at the edge of what a tile sees is out of every sheet's reach.
double tileMargin(const AgentProfile& agent) { return sheetMargin(agent) + 2 * kCrack; }

void appendCells(std::vector<Cell>& cells, std::vector<Cell> more) {
  for (Cell& cell : more) {
    for (Passage& passage : cell.passages) passage.to += static_cast<CellId>(cells.size());
  }
  append(cells, std::move(more));
}

/// `advance` is told each share of the tile that is done.
TileSurface buildTile(const Tile& tile, const Sector& sector, const Collision& collision, const AgentProfile& agent,
                      const std::function<void(double)>& advance) {
  const Faces faces = gatherFaces(sector, tile.triangles);
  std::vector<Piece> pieces = findOpenGround(faces, tile.core.grown(tileMargin(agent)), agent, collision);
  advance(0.3);
  const Patchwork patchwork = stitch(std::move(pieces), faces, agent);
  advance(0.2);
  const std::vector<Sheet> sheets = splitIntoSheets(patchwork, tile.core, agent);
  std::vector<Standable> standables =
      parallelMap(sheets.size(), [&](std::size_t i) { return shrinkSheet(sheets[i], patchwork, faces, agent); });
  advance(0.3);
  const std::vector<Chart> charts = sewIntoCharts(sheets, standables, patchwork, tile.core, agent);

  TileSurface result;
  for (auto& cells : parallelMap(charts.size(), [&](std::size_t i) { return divideIntoCells(charts[i], agent); })) {
    appendCells(result.cells, std::move(cells));
  }
  std::vector<bool> used(patchwork.rims.size());
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (standables[i].region.empty() && standables[i].boundary.empty()) continue;
    for (const std::uint32_t piece : sheets[i].pieces) used[piece] = true;
    append(result.boundary, std::move(standables[i].boundary));
  }
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    if (const auto piece = clippedTo(tile.core, patchwork.ground.pieces()[i])) result.pieces.push_back(*piece);
  }
  result.boundary = joinBorders(result.boundary);
  advance(0.2);
  return result;
}

}  // namespace

Surface buildSurface(const Sector& sector, const Collision& collision, const AgentProfile& agent, Reporter& reporter,
                     const TileLimits& limits) {
  const std::vector<Tile> tiles = splitIntoTiles(sector, tileMargin(agent) + kCrack, limits);
  double total = 0;
  for (const Tile& tile : tiles) total += static_cast<double>(tile.triangles.size());
  std::vector<TileSurface> parts = parallelMap(tiles.size(), [&](std::size_t i) {
    const double weight = static_cast<double>(tiles[i].triangles.size()) / total;
    return buildTile(tiles[i], sector, collision, agent, [&](double share) { reporter.advance(share * weight); });
  });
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

}  // namespace navbake
