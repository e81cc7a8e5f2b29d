#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

QueryFilter::QueryFilter(const Store& store, const Actor& actor, std::pmr::memory_resource* memory)
    : store_(&store),
      layout_(store.layoutFor(actor.radius())),
      mesh_(&layout_->mesh()),
      memory_(memory),
      actor_(actor),
      checksAreas_(actor.areaBiases() != nullptr || !store.closedAreas.empty()),
      plain_(store.isPlain && store.costAreas.empty() && !checksAreas_),
      leastSize_(layout_->radius > 0 ? static_cast<float>(std::min(actor.radius(), 1e6) - 1e-6) : 0),
      plainRate_(actor.uses(EdgeType::kWalk) ? actor.bias(EdgeType::kWalk) : 1),
      checksRises_(actor.bias(EdgeType::kStairs) != actor.bias(EdgeType::kWalk) ||
                   actor.bias(EdgeType::kSlope) != actor.bias(EdgeType::kWalk)) {
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) {
    const double bias = actor.bias(EdgeType(type));
    if (bias == kInfinity) avoided_ |= 1U << type;
    leastRate_ = std::min(leastRate_, isOnFoot(EdgeType(type)) && bias == kInfinity ? 1 : bias);
  }
  leastRate_ *= store.leastRate * (store.discounts.empty() ? 1 : *store.discounts.begin());
  if (actor.areaBiases() == nullptr) return;
  double leastBias = 1;
  for (const auto& area : *actor.areaBiases()) leastBias = std::min(leastBias, area.second);
  leastRate_ *= leastBias;
}

Location QueryFilter::locationOf(const Place& place) const {
  const MeshFace& face = mesh_->polygons[place.polygon];
  return {store_->frame.toFile(place.position), store_->sectorNames[face.sector], face.origin};
}

double QueryFilter::biasIn(AreaId area) const {
  if (area == 0) return 1;
  if (store_->closedAreas.contains(area)) return kInfinity;
  const Actor::AreaBiases* biases = actor_.areaBiases();
  if (biases == nullptr) return 1;
  const auto found = biases->find(store_->areaNames[area]);
  return found == biases->end() ? 1 : found->second;
}

/// A walk is priced by its share in each area. A link is priced as it was baked.
double QueryFilter::areaBiasOf(EdgeId id) const {
  const StoredEdge& edge = store_->edges[id];
  const AreaId from = store_->nodes[edge.from].area;
  const AreaId to = store_->nodes[edge.to].area;
  if (from != to && biasIn(to) == kInfinity) return kInfinity;
  if (!isOnFoot(edge.type)) return 1;
  PolygonId cell = store_->nodes[edge.from].polygon;
  if (store_->nodesArePolygons || cell == kNone || !store_->isWhole(id)) {
    return (finiteOrOne(biasIn(from)) + finiteOrOne(biasIn(to))) / 2;
  }
  // Other graphs have edges that cross a whole area.
  const Mesh& baked = store_->mesh;
  double metres = 0;
  double priced = 0;
  store_->forEachLeg(id, [&](Vec3 start, Vec3 end) {
    Vec2 here = plan(start);
    const auto walkTo = [&](Vec2 point, PolygonId over) {
      metres += distance(here, point);
      priced += distance(std::exchange(here, point), point) * finiteOrOne(biasIn(baked.polygons[over].area));
    };
    cell = baked.trace({start, cell}, plan(end), [&](SideId side) {
      const AreaId left = baked.polygons[baked.polygonOf(side)].area;
      const AreaId entered = baked.polygons[baked.sides[side].beyond].area;
      walkTo(plan(baked.pointOn(side, baked.bestCrossing(side, plan(start), plan(end)))), baked.polygonOf(side));
      if (entered != left && biasIn(entered) == kInfinity) priced = kInfinity;
      return true;
    });
    if (cell != kNone) walkTo(plan(end), cell);
  });
  return metres > 0 ? priced / metres : 1;
}

bool QueryFilter::entersForbiddenArea(const MeshSide& side) const {
  const AreaId beyond = mesh_->polygons[side.beyond].area;
  return beyond != mesh_->polygons[side.polygon].area && biasIn(beyond) == kInfinity;
}

bool QueryFilter::mayWalkInto(const MeshSide& side) const {
  return actor_.uses(mesh_->polygons[side.beyond].ground) && !(checksAreas_ && entersForbiddenArea(side));
}

bool QueryFilter::mayCross(SideId side) const {
  if (store_->nodesArePolygons) return true;
  const MeshSide& own = mesh_->sides[side];
  const bool rises = checksRises_ && std::abs(mesh_->corners[own.next].z - mesh_->corners[own.twin].z) > 0.01;
  return !rises && actor_.uses(mesh_->polygons[own.beyond].ground) && mayCutAcross(own.beyond);
}

/// The walk across polygons is priced by their ground, so a side takes only what its edge costs beyond that.
Toll QueryFilter::tollOfEdge(EdgeId id) const {
  const StoredEdge& edge = store_->edges[id];
  const double bias = actor_.bias(edge.type);
  if (!edge.isOpen() || bias == kInfinity || (edge.otherTypes & avoided_) != 0) return {kInfinity};
  const double whole = edge.cost * edge.multiplier * bias;
  const double ground = (edge.cost - edge.extraCost) * (navbake::isPlain(edge.type) ? plainRate_ : bias);
  return whole >= ground ? Toll{whole - ground} : Toll{0, whole / ground};
}

Estimate::Estimate(const QueryFilter& filter, Vec3 goal)
    : goal_(goal), rate_(filter.leastRate()), entrances_(filter.store().shortcuts.entrances) {
  for (const Box3& exit : filter.store().shortcuts.exits) {
    afterShortcut_ = std::min(afterShortcut_, distance(goal, nearestIn(exit, goal)));
  }
}

}  // namespace navbake::runtime
