// The parts of a surface, for ByteWriter and ByteReader.
#pragma once

#include "bake/model/graph_fields.h"
#include "bake/surface/surface.h"

namespace navbake {

NAVBAKE_FIELDS(HeightPlane, gradient, offset);
NAVBAKE_FIELDS(Piece, outline, footing, object, plane, roughness);
NAVBAKE_FIELDS(Passage, to, right, left);
NAVBAKE_FIELDS(Cell, corners, passages, zone);
NAVBAKE_FIELDS(Spot, position, cell);

}  // namespace navbake
