#pragma once

#include "bake/core/reporter.h"
#include "bake/pipeline/tiled/tile_graph.h"

namespace navbake {

/// A sector's links on the tiling's surface, with those that no start reaches.
struct TiledLinks {
  std::vector<TestedLink> all;
  std::vector<bool> reached;  ///< for each cell
};

/// What is left to decide once the graph is pruned. Cover and borders are kept if their cells are served.
struct LooseEnds {
  std::vector<CellId> cellOfNode;
  std::vector<CellId> cellOfCover;
  std::vector<std::pair<Border, CellId>> boundary;
  std::vector<Rejection> rejections;
};

/// Gives a blank graph the nodes, edges and cover of all ground that is reached.
LooseEnds joinTiles(const Tiling& tiling, const TilePlugins& plugins, const TiledLinks& links, Reporter& reporter,
                    Graph& graph);

/// Only puts the graphs of the tiling's share in its store.
void storeTileGraphs(const Tiling& tiling, const TilePlugins& plugins, const TiledLinks& links, const Graph& blank);

}  // namespace navbake
