#pragma once

#include <vector>

#include "bake/surface/rim.h"

namespace navbake {

/// A tile's open ground with its cracks bridged, and how its pieces join.
struct Patchwork {
  Ground ground;
  std::vector<Rim> rims;  ///< one for each piece; bridges are pieces by now
};

Patchwork stitch(std::vector<Piece> pieces, const Faces& faces, const AgentProfile& agent);

}  // namespace navbake
