#pragma once

#include "bake/runtime/ground/groups.h"
#include "bake/runtime/store.h"

namespace navbake::runtime {

/// The ground as actors of one radius find it, with the graph's nodes placed on it.
struct Layout {
  Layout(const Store& store, double actorRadius);

  /// The polygons here that are parts of one of the mesh as baked: the first, and the one after the last.
  [[nodiscard]] std::pair<PolygonId, PolygonId> partsOf(PolygonId baked) const;

  double radius;  ///< 0 for the one that the graph was baked for
  std::shared_ptr<const Mesh> mesh;
  std::vector<Place> places;  ///< for each node; with no polygon if it is off this mesh
  Groups<NodeId> nodesIn;     ///< each polygon
  /// For each edge, whether it leads where crossing the sides of polygons does not.
  std::vector<bool> isLink;
  Groups<NodeId> linkStartsIn;  ///< each polygon
  bool plain = true;            ///< all ground is walked on, and costs its length
};

}  // namespace navbake::runtime
