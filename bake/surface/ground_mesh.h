#pragma once

#include <vector>

#include "bake/surface/contour.h"

namespace navbake {

/// A tile's open ground with its cracks bridged, and how its pieces join.
struct GroundMesh {
  Ground ground;
  std::vector<Contour> contours;  ///< one for each piece; bridges are pieces by now
};

GroundMesh stitch(std::vector<Piece> pieces, const Faces& faces, const AgentProfile& agent);

}  // namespace navbake
