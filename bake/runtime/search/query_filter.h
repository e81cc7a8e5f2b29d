#pragma once

#include "bake/runtime/ground/layout.h"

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
  QueryFilter(const Store& store, const Actor& actor);

  [[nodiscard]] const Store& store() const { return *store_; }
  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
  [[nodiscard]] const Actor& actor() const { return actor_; }

  [[nodiscard]] double costOf(EdgeId edge) const {
    const Arc& arc = store_->arcs[edge];
    const double bias = actor_.bias(arc.type);
    const bool fits = arc.size >= leastSize_ && (isOnFoot(arc.type) || mayStandIn(layout_->places[arc.to].polygon));
    return fits && bias < kInfinity && (arc.otherTypes & avoided_) == 0 ? arc.cost * bias : kInfinity;
  }
  [[nodiscard]] bool mayStandIn(PolygonId polygon) const {
    return polygon == kNone || actor_.uses(mesh_->polygons[polygon].ground);
  }

  /// For each metre of plain ground.
  [[nodiscard]] double plainRate() const { return plainRate_; }
  /// For each metre in a polygon. It is finite even where the actor may not go, so that it can get out.
  [[nodiscard]] double rateIn(PolygonId polygon) const {
    if (polygon == kNone || layout_->plain) return plainRate_;
    const MeshFace& face = mesh_->polygons[polygon];
    return (face.multiplier + face.surcharge) * (actor_.uses(face.ground) ? actor_.bias(face.ground) : 1);
  }
  /// No way but a shortcut costs less than this for each metre.
  [[nodiscard]] double leastRate() const { return leastRate_; }

  [[nodiscard]] Toll tollOf(SideId side) const {
    const EdgeId edge = mesh_->sides[side].edge;
    if (edge == kBarredSide) return {kInfinity};
    if (edge == kFreeSide) return {admits(side) ? 0 : kInfinity};
    const Arc& arc = store_->arcs[edge];
    return arc.costsItsGround && isPlain(arc.type) && actor_.bias(arc.type) == plainRate_ ? Toll{} : tollOfEdge(edge);
  }

  /// Whether a path may go its own way over a polygon. On a surface, only the edges know where stairs and slopes are,
  /// and what the game has closed.
  [[nodiscard]] bool mayCutAcross(PolygonId polygon) const {
    const MeshFace& face = mesh_->polygons[polygon];
    return store_->nodesArePolygons || (store_->changesOver[face.origin] == 0 && (face.level || !mindsRises_));
  }

 private:
  [[nodiscard]] bool admits(SideId side) const;
  [[nodiscard]] Toll tollOfEdge(EdgeId id) const;

  const Store* store_;
  std::shared_ptr<const Layout> layout_;
  const Mesh* mesh_;
  Actor actor_;
  float leastSize_;
  unsigned avoided_ = 0;  // a bit for each type
  double plainRate_;
  double leastRate_ = kInfinity;
  bool mindsRises_;  // it tells stairs or slopes from level ground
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
