// Detour's tile cache over the ground of a graph, set up as Recast's demo does, to time its obstacles.
#pragma once

#include <memory>

#include "bake/runtime/nav_graph.h"

namespace navbake {

class TileCachePeer {
 public:
  /// Its cells are a third of the agent's radius, and its tiles 48 cells wide. Layers are stored uncompressed.
  explicit TileCachePeer(const NavGraph& graph);
  ~TileCachePeer();

  /// These two rebuild the tiles that the cylinder touches. The base is in Detour's frame.
  unsigned add(Vec3 base, double radius, double height);
  void remove(unsigned obstacle);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navbake
