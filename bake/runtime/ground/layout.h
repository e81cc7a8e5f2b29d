#pragma once

#include "bake/runtime/store.h"

namespace navbake::runtime {

/// The ground as actors of one radius find it, with the graph's nodes placed on it. It uses the mesh as baked until
/// something must be cut, and from then on has a mesh of its own, in which each baked polygon has parts.
class Layout {
 public:
  Layout(const Store& store, double actorRadius);

  [[nodiscard]] const Mesh& mesh() const { return own_ ? *own_ : store_->mesh; }
  [[nodiscard]] bool isAsBaked() const { return !own_; }
  /// What the actor keeps from obstacles, in metres.
  [[nodiscard]] double clearance() const { return std::max(radius, store_->agent.radius); }

  /// Calls visit(polygon) for the parts of a baked polygon that may touch a box.
  template <class Visit>
  void forEachPart(PolygonId baked, const Box2& box, Visit visit) const {
    if (!own_) return visit(baked);
    for (const PolygonId part : parts_[baked]) {
      if (boxes_[part].touches(box)) visit(part);
    }
  }

  /// Whether the actor's body would touch an obstacle on a straight leg.
  [[nodiscard]] bool meetsObstacle(Vec3 from, Vec3 to, std::uint32_t sector, bool onFoot) const;

  /// The store calls these when a tile has come, when it is about to go, and when the game has added a node or an edge.
  void addTile(const Tile& tile);
  void removeTile(const Tile& tile);
  void addNode(NodeId node);
  void checkEdge(EdgeId edge);
  /// What lies in a box has changed. Edges are checked at once, and polygons wait for `recutOldest`.
  void markChanged(const Box3& box, std::uint32_t sector);
  [[nodiscard]] bool hasWaiting() const { return !waiting_.empty(); }
  /// Cuts the baked polygon that has waited longest, if any does, and adds where to `changed`.
  bool recutOldest(Box3& changed);

  double radius;               ///< 0 for the one that the graph was baked for
  std::vector<Place> places;   ///< for each node; with no polygon if it is off this mesh
  Chains nodesIn;              ///< each polygon
  Chains linkStartsIn;         ///< each polygon
  std::vector<bool> blocked;   ///< for each edge, whether an obstacle is in its way
  std::uint64_t revision = 0;  ///< rises when polygons change

 private:
  void takeOwnMesh();
  void recut(Mesh& mesh, PolygonId baked, Box2 region);
  void addParts(Mesh& mesh, PolygonId baked, const Box2& square, std::vector<PolygonId>& added);
  void removeParts(Mesh& mesh, PolygonId baked, const Box2& region, std::vector<PolygonId>& bared);
  void placeNodesOn(PolygonId baked);
  [[nodiscard]] Footprint footprintOf(const Prism& solid, double step, double height) const;

  const Store* store_;
  std::optional<Mesh> own_;
  Chains parts_;                       // of each baked polygon
  std::vector<Box2> boxes_;            // of each part
  std::vector<bool> inSquares_;        // for each baked polygon
  std::map<PolygonId, Box2> waiting_;  // baked polygons, and where they have changed
  std::deque<PolygonId> queue_;        // the same, and perhaps some whose tiles have gone
};

}  // namespace navbake::runtime
