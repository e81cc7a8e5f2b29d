#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

QueryFilter::QueryFilter(const Store& store, const Actor& actor)
    : store_(&store),
      layout_(store.layoutFor(actor.radius())),
      mesh_(layout_->mesh.get()),
      actor_(actor),
      leastSize_(layout_->radius > 0 ? static_cast<float>(std::min(actor.radius(), 1e6) - 1e-6) : 0),
      plainRate_(actor.uses(EdgeType::kWalk) ? actor.bias(EdgeType::kWalk) : 1),
      mindsRises_(actor.bias(EdgeType::kStairs) != actor.bias(EdgeType::kWalk) ||
                  actor.bias(EdgeType::kSlope) != actor.bias(EdgeType::kWalk)) {
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) {
    const double bias = actor.bias(EdgeType(type));
    if (bias == kInfinity) avoided_ |= 1U << type;
    leastRate_ = std::min(leastRate_, isOnFoot(EdgeType(type)) && bias == kInfinity ? 1 : bias);
  }
  leastRate_ *= store.leastRate * (store.discounts.empty() ? 1 : *store.discounts.begin());
}

bool QueryFilter::admits(SideId side) const {
  if (store_->nodesArePolygons) return true;
  const MeshSide& own = mesh_->sides[side];
  const bool rises = mindsRises_ && std::abs(mesh_->corners[own.next].z - mesh_->corners[own.twin].z) > 0.01;
  return !rises && actor_.uses(mesh_->polygons[own.beyond].ground) && mayCutAcross(own.beyond);
}

/// The walk across polygons is priced by their ground, so a side takes only what its edge costs beyond that.
Toll QueryFilter::tollOfEdge(EdgeId id) const {
  const StoredEdge& edge = store_->edges[id];
  const EdgeType type = store_->arcs[id].type;
  const double bias = actor_.bias(type);
  if (!edge.isOpen() || bias == kInfinity || (store_->arcs[id].otherTypes & avoided_) != 0) return {kInfinity};
  const double whole = edge.cost * edge.multiplier * bias;
  const double ground = edge.groundCost * (isPlain(type) ? plainRate_ : bias);
  return whole >= ground ? Toll{whole - ground} : Toll{0, whole / ground};
}

Estimate::Estimate(const QueryFilter& filter, Vec3 goal)
    : goal_(goal), rate_(filter.leastRate()), entrances_(filter.store().shortcuts.entrances) {
  for (const Box3& exit : filter.store().shortcuts.exits) {
    afterShortcut_ = std::min(afterShortcut_, distance(goal, nearestIn(exit, goal)));
  }
}

}  // namespace navbake::runtime
