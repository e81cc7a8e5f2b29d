#pragma once

#include "bake/surface/shrink.h"

namespace navbake {

/// Standable ground that does not pass over itself, drawn as one region.
struct Chart {
  Region region;
  Ground ground;              ///< one floor only
  std::vector<Segment> cuts;  ///< the sides beyond which another chart may carry on
};

/// Sews the shrunken sheets of a tile back together wherever that makes no overlap, so that few cuts are left to show
/// in the polygons. `standables` has an entry for each sheet.
std::vector<Chart> sewIntoCharts(const std::vector<Sheet>& sheets, const std::vector<Standable>& standables,
                                 const Patchwork& patchwork, const Box2& tile, const AgentProfile& agent);

}  // namespace navbake
