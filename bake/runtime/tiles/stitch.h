#pragma once

#include "bake/runtime/tiles/tile.h"

namespace navbake::runtime {

/// The sectors of a level as one mesh, before it is dealt out to tiles. Nodes and edges are numbered through all of
/// them.
struct WholeLevel {
  struct Arc {
    NodeId from = 0;
    NodeId to = 0;
    const Edge* edge = nullptr;
    bool onSide = false;  ///< it is the way across a side of the mesh, and no more
  };

  std::vector<const Node*> sources;
  std::vector<StoredNode> nodes;
  std::vector<Arc> arcs;
  Mesh mesh;
  BoxTree tree;  ///< of the polygons
};

/// Joins the polygons or the cells of the surface, places the nodes on them, and fills in what the directory says of
/// the ground.
WholeLevel stitch(std::span<const Graph> sectors, Directory& directory);

}  // namespace navbake::runtime
