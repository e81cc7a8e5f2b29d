// The parts of a graph, for ByteWriter and ByteReader. The tiles of a pack are stored by these lists, so a change to
// one needs a new version of the pack.
#pragma once

#include "bake/core/bytes.h"
#include "bake/model/graph.h"

namespace navbake {

NAVBAKE_FIELDS(Launch, velocity, time);
NAVBAKE_FIELDS(Obstacle, object, open, oneWay, move, properties, movable);
NAVBAKE_FIELDS(Action, kind, object, launch, height, depth, properties, obstacles, warp, bounce, margin, slide);
NAVBAKE_FIELDS(Edge, to, type, sector, vias, length, cost, size, headroom, action, exposure);
NAVBAKE_FIELDS(GridCell, column, row, layer, nudged);
NAVBAKE_FIELDS(NodeRun, first, count);
NAVBAKE_FIELDS(Node, position, polygon, edges, domain, cell, name, action, properties, size, area, multiplier, ground,
               inAir, exposure, sees);
NAVBAKE_FIELDS(Border, from, to, kind);
NAVBAKE_FIELDS(Cover, position, facing, left, right, height, looksOver, lookLeft, lookRight);

}  // namespace navbake
