#pragma once

#include <memory_resource>

#include "bake/runtime/ground/layout.h"
#include "bake/runtime/nav_graph.h"

namespace navbake::runtime {

/// What it takes to cross a side of the mesh.
struct Toll {
  double cost = 0;      ///< infinite if it cannot be crossed
  double discount = 1;  ///< on the walk up to it

  [[nodiscard]] bool isFree() const { return cost == 0 && discount == 1; }
};

/// A graph as one actor finds it, until the graph next changes. Costs are in metres, and infinite where it cannot go.
class QueryFilter {
 public:
  /// `memory` serves the short-lived lists of a query.
  QueryFilter(const Store& store, const Actor& actor,
              std::pmr::memory_resource* memory = std::pmr::new_delete_resource());

  [[nodiscard]] const Store& store() const { return *store_; }
  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
  [[nodiscard]] const Actor& actor() const { return actor_; }

  [[nodiscard]] std::pmr::memory_resource* memory() const { return memory_; }
  /// The place must have a polygon.
  [[nodiscard]] Location locationOf(const Place& place) const;

  [[nodiscard]] double biasOf(EdgeId id) const {
    return actor_.bias(store_->edges[id].type) * (checksAreas_ ? areaBiasOf(id) : 1);
  }
  [[nodiscard]] double costOf(EdgeId id) const {
    const StoredEdge& edge = store_->edges[id];
    const double bias = biasOf(id);
    const bool fits = edge.size >= leastSize_ && !layout_->blocked[id] && store_->nodes.has(edge.to) &&
                      (isOnFoot(edge.type) || mayStandIn(layout_->places[edge.to].polygon));
    return fits && bias < kInfinity && (edge.otherTypes & avoided_) == 0 ? edge.price * bias : kInfinity;
  }
  [[nodiscard]] bool mayStandIn(PolygonId polygon) const {
    return polygon == kNone || (actor_.uses(mesh_->polygons[polygon].ground) &&
                                (!checksAreas_ || biasIn(mesh_->polygons[polygon].area) < kInfinity));
  }
  /// Whether the actor can walk across a side, opening any door that is not locked.
  [[nodiscard]] bool letsThrough(SideId side) const {
    const MeshSide& gate = mesh_->sides[side];
    if (gate.beyond == kNone) return false;
    return gate.edge == kFreeSide ? mayWalkInto(gate) : tollOf(side).cost < kInfinity;
  }

  /// Whether all ground is walked on, and costs its length.
  [[nodiscard]] bool isPlain() const { return plain_; }
  /// An edge is one line. It may be too narrow, or blocked, where the ground beside it has room.
  [[nodiscard]] bool edgesMayMissWays() const { return layout_->radius > 0 || !store_->obstacles.empty(); }
  /// For each metre of plain ground.
  [[nodiscard]] double plainRate() const { return plainRate_; }
  /// For each metre in a polygon. It is finite even where the actor may not go, so that it can get out.
  [[nodiscard]] double rateIn(PolygonId polygon) const {
    if (polygon == kNone || plain_) return plainRate_;
    const MeshFace& face = mesh_->polygons[polygon];
    return (face.multiplier + face.surcharge) * finiteOrOne(actor_.bias(face.ground)) *
           (checksAreas_ ? finiteOrOne(biasIn(face.area)) : 1);
  }
  /// No way but a shortcut costs less than this for each metre.
  [[nodiscard]] double leastRate() const { return leastRate_; }

  [[nodiscard]] Toll tollOf(SideId side) const {
    const EdgeId edge = mesh_->sides[side].edge;
    if (edge == kBarredSide || (checksAreas_ && entersForbiddenArea(mesh_->sides[side]))) return {kInfinity};
    if (edge == kFreeSide) return {mayCross(side) ? 0 : kInfinity};
    const StoredEdge& arc = store_->edges[edge];
    return arc.costsItsGround && navbake::isPlain(arc.type) && actor_.bias(arc.type) == plainRate_ ? Toll{}
                                                                                                   : tollOfEdge(edge);
  }

  /// Whether a path may go its own way over a polygon. On a surface, only the edges know where stairs and slopes are,
  /// and what the game has closed.
  [[nodiscard]] bool mayCutAcross(PolygonId polygon) const {
    const MeshFace& face = mesh_->polygons[polygon];
    return store_->nodesArePolygons || (store_->changesOver[face.origin] == 0 && (face.level || !checksRises_));
  }

 private:
  static double finiteOrOne(double bias) { return bias < kInfinity ? bias : 1; }
  /// Infinite for an area that is closed or forbidden.
  [[nodiscard]] double biasIn(AreaId area) const;
  [[nodiscard]] double areaBiasOf(EdgeId id) const;
  [[nodiscard]] bool entersForbiddenArea(const MeshSide& side) const;
  [[nodiscard]] bool mayWalkInto(const MeshSide& side) const;
  [[nodiscard]] bool mayCross(SideId side) const;
  [[nodiscard]] Toll tollOfEdge(EdgeId id) const;

  const Store* store_;
  std::shared_ptr<const Layout> layout_;
  const Mesh* mesh_;
  std::pmr::memory_resource* memory_;
  Actor actor_;
  bool checksAreas_;
  bool plain_;
  float leastSize_;
  unsigned avoided_ = 0;  // a bit for each type
  double plainRate_;
  double leastRate_ = kInfinity;
  bool checksRises_;  // it tells stairs or slopes from level ground
};

/// A lower bound on the cost of getting to one point. It never falls by more than an edge costs.
class Estimate {
 public:
  Estimate() = default;
  Estimate(const QueryFilter& filter, Vec3 goal);

  double operator()(Vec3 from) const { return givenStraight(from, distance(from, goal_)); }

  /// For a way that is at least `metres` long unless it takes a shortcut.
  [[nodiscard]] double givenStraight(Vec3 from, double metres) const {
    if (metres > afterShortcut_) {
      for (const Box3& entrance : entrances_) {
        metres = std::min(metres, distance(from, nearestIn(entrance, from)) + afterShortcut_);
      }
    }
    return metres * rate_;
  }

 private:
  Vec3 goal_;
  double rate_ = 0;
  double afterShortcut_ = kInfinity;  // metres from the nearest exit to the goal
  std::span<const Box3> entrances_;
};

}  // namespace navbake::runtime
