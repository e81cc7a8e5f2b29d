// Dense art has far more triangles than the agent's radius can tell apart. Where they are crowded, they are sorted into
// small cells and replaced by a few simple shapes, so that the exact stages pay for the ground and not for the
// triangles.
#pragma once

#include <span>
#include <vector>

#include "bake/geometry/convex.h"
#include "bake/model/agent.h"
#include "bake/model/scene.h"

namespace navbake {

/// An upright prism that holds fine triangles which are no ground.
struct Lump {
  Convex outline;
  Box3 bounds;
};

/// Ground that stands for fine triangles.
struct Patch {
  Convex outline;
  HeightPlane plane;
  double roughness = 0;  ///< as Piece::roughness
  std::uint32_t object = 0;
};

struct Detail {
  std::vector<IndexedTriangle> triangles;  ///< those that are kept, in order, between the sector's vertices
  std::vector<Patch> patches;
  std::vector<Lump> lumps;
};

/// With nothing simplified.
Detail asTheyAre(const Sector& sector, std::span<const std::uint32_t> triangles);

Detail simplifyDetail(const Sector& sector, std::span<const std::uint32_t> triangles, const AgentProfile& agent);

}  // namespace navbake
