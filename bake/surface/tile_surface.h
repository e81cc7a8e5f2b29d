#pragma once

#include "bake/surface/cuts.h"
#include "bake/surface/open_ground.h"
#include "bake/surface/surface.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// The surface over one tile's core, before it is joined to the others.
struct TileSurface {
  std::vector<Cell> cells;
  std::vector<Piece> pieces;
  std::vector<Border> boundary;
  std::vector<CellSide> onCuts;
};

/// Far enough that the false ledge at the edge of what a tile sees is out of every layer's reach.
double tileMargin(const AgentProfile& agent);

/// Numbers the passages of `more` to match.
void appendCells(std::vector<Cell>& cells, std::vector<Cell> more);

/// `advance` is told each share of the tile that is done. The result depends on the rest of the sector only by
/// `queries`, which is filled in if it is given.
TileSurface buildTile(const Tile& tile, const Sector& sector, const Collision& collision, const AgentProfile& agent,
                      const std::function<void(double)>& advance, SolidQueries* queries);

}  // namespace navbake
