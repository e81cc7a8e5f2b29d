#include "bake/runtime/search/smooth.h"

#include "bake/runtime/search/joins.h"

namespace navbake::runtime {
namespace {

/// Appends the sides that an edge crosses and returns its last polygon, or else kNone if it must be followed as it is.
PolygonId appendSidesOf(const QueryFilter& filter, EdgeId id, PolygonId first, std::vector<Hop>& hops) {
  const Store& store = filter.store();
  const Mesh& mesh = filter.mesh();
  const StoredEdge& edge = store.edges[id];
  if (first == kNone || !isOnFoot(edge.type) || edge.type == EdgeType::kDoor || edge.warps ||
      (edge.isLink && id >= store.bakedEdges) || !filter.mayCutAcross(first)) {
    return kNone;
  }
  const EdgeType ground = mesh.polygons[first].ground;
  const double rate = filter.rateIn(first);
  const bool costsItsGround = std::abs(filter.costOf(id) - rate * edge.length) <= 0.001 * rate * (edge.length + 1);
  if (!costsItsGround || ground != (isPlain(edge.type) ? EdgeType::kWalk : edge.type)) return kNone;
  const PolygonId target = filter.layout().places[edge.to].polygon;
  if (target == first && edge.firstBend == edge.endBend) return first;
  const std::size_t before = hops.size();
  PolygonId polygon = first;
  store.forEachLeg(id, [&](Vec3 from, Vec3 to) {
    polygon = mesh.trace({from, polygon}, plan(to), [&](SideId side) {
      hops.push_back({Hop::Kind::kSide, side});
      const PolygonId beyond = mesh.sides[side].beyond;
      return filter.tollOf(side).isFree() && filter.rateIn(beyond) == rate && mesh.polygons[beyond].ground == ground;
    });
  });
  if (polygon != kNone && mesh.polygons[polygon].sector == store.nodes[edge.to].sector) return polygon;
  hops.resize(before);
  return kNone;
}

}  // namespace

void fillHops(const Query& query, std::span<const EdgeId> edges, const Place& end, Route& route) {
  const QueryFilter& filter = query.filter;
  const Store& store = filter.store();
  const std::vector<Place>& places = filter.layout().places;
  route.hops.clear();
  const bool smooth = query.smooth && !route.keepsToNodes;
  Place here = query.start.place;
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    const NodeId node = route.nodes[i];
    PolygonId polygon = kNone;
    if (i == 0) {
      polygon = appendWalk(filter, here, places[node], route.hops);
    } else if (smooth) {
      polygon = appendSidesOf(filter, edges[i - 1], here.polygon, route.hops);
    }
    if (i > 0 && polygon == kNone) {
      route.hops.push_back({Hop::Kind::kEdge, edges[i - 1]});
      polygon = places[node].polygon;
    }
    here = {places[node].position, polygon};
    if (!smooth || store.nodes[node].hasAction || polygon == kNone || !filter.mayCutAcross(polygon)) {
      route.hops.push_back({Hop::Kind::kNode, node});
    }
  }
  appendWalk(filter, here, end, route.hops);
}

}  // namespace navbake::runtime
