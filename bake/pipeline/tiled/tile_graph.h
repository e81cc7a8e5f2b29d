// The part of a graph that one tile makes.
#pragma once

#include "bake/pipeline/plugin.h"
#include "bake/pipeline/tiled/tiling.h"

namespace navbake {

/// An annotator that reaches further than this, in metres, is run on the whole graph.
inline constexpr double kFurthestTileReach = 32;

/// The plugins that can work on one tile at a time, each with its context for the whole sector.
struct TilePlugins {
  std::pair<const Generator*, Context> generator;
  std::vector<std::pair<const Annotator*, Context>> annotators;
  double reach = 0;  ///< the greatest of theirs
};

/// What a tile's graph is made for.
struct TilePlan {
  std::uint32_t tile = 0;
  /// The cells of later tiles that it has passages to, in order. It makes the edges both ways.
  std::vector<CellId> adjacent;
  /// Those with an end in the tile, in an order that other links do not change. It makes the edges of those that start
  /// there.
  std::vector<const TestedLink*> links;
};

/// Cells are numbered from the tile's first.
struct TileGraph {
  /// One for each of its cells, one for each adjacent cell, and then the ends of links. Those in other tiles are
  /// stand-ins that hold only edges.
  std::vector<Node> nodes;
  /// The first and the last node of each link, or kNoNode. A link that only arrives has no first.
  std::vector<std::pair<NodeId, NodeId>> ends;
  std::vector<std::pair<Cover, CellId>> cover;
  /// With a cell of each island that the border bounds.
  std::vector<std::pair<Border, CellId>> boundary;
  std::vector<Rejection> rejections;
  std::vector<std::string> warnings;
};

/// `blank` is the sector's graph before it has any nodes.
TileGraph graphOfTile(const TilePlan& plan, const Tiling& tiling, const TilePlugins& plugins, const Graph& blank);

}  // namespace navbake
