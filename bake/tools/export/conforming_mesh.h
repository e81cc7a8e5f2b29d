// A polygon graph as engines take a navmesh: triangles that are neighbours just where they share two vertices.
#pragma once

#include <array>

#include "bake/runtime/nav_graph.h"

namespace navbake {

struct MeshLink {
  EdgeType type = EdgeType::kJump;
  Vec3 from;
  Vec3 to;
  double cost = 0;
  std::string object;
};

/// In the working frame.
struct ConformingMesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< counter-clockwise seen from above
  std::vector<MeshLink> links;                          ///< each leads one way
  std::vector<std::string> warnings;
};

/// Throws InputError for a graph that has no polygons.
ConformingMesh conformingMeshOf(const NavGraph& graph);

}  // namespace navbake
