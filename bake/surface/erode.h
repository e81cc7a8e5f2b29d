#pragma once

#include "bake/surface/layers.h"

namespace navbake {

/// Where the agent's centre may be, over the core of one layer.
struct Standable {
  Region region;
  std::vector<Border> boundary;
  std::vector<Piece> plugs;  ///< ground over the holes where cracks meet
};

/// Unites a layer's pieces, and takes away all that is within the radius of a border or where the body touches.
Standable erodeLayer(const Layer& layer, const GroundMesh& groundMesh, const Faces& faces, const AgentProfile& agent);

}  // namespace navbake
