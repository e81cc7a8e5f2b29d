#pragma once

#include <algorithm>
#include <vector>

#include "bake/surface/ground_mesh.h"

namespace navbake {

/// Joined pieces that lie side by side seen from above, so that they can be treated as one flat drawing.
struct Layer {
  Box2 core;   ///< the part of the plan that this layer decides
  Box3 reach;  ///< the core and its margin, at the pieces' heights; beyond it, pieces may be missing or overlap
  std::vector<std::uint32_t> pieces;  // in order
  bool overlaps = false;              ///< itself after all, within too small a space to cut

  [[nodiscard]] bool has(std::uint32_t piece) const { return std::ranges::binary_search(pieces, piece); }
};

/// How far beyond its core a layer must see: the radius, with its overshoot, and a crack.
double layerMargin(const AgentProfile& agent);

/// Divides the ground over `core` into layers. Ground that passes over itself, like a spiral stair, is cut along the
/// axes until no part does.
std::vector<Layer> splitIntoLayers(const GroundMesh& groundMesh, const Box2& core, const AgentProfile& agent);

/// The areas of a layer that must not count as open ground although its pieces cover them: a hairline wherever a border
/// has more of the layer just beyond it, and any overlap that was too tight to cut apart.
Region barriersWithin(const Layer& layer, const GroundMesh& groundMesh, const AgentProfile& agent);

}  // namespace navbake
