#pragma once

#include "bake/surface/erode.h"

namespace navbake {

/// Standable ground that does not pass over itself, drawn as one region.
struct MergedLayer {
  Region region;
  Ground ground;              ///< one floor only
  std::vector<Segment> cuts;  ///< the sides beyond which another merged layer may carry on
};

/// Sews the eroded layers of a tile back together wherever that makes no overlap, so that few cuts are left to show
/// in the polygons. `standables` has an entry for each layer.
std::vector<MergedLayer> mergeLayers(const std::vector<Layer>& layers, const std::vector<Standable>& standables,
                                     const GroundMesh& groundMesh, const Box2& tile, const AgentProfile& agent);

}  // namespace navbake
