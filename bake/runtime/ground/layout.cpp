#include "bake/runtime/ground/layout.h"

#include "bake/runtime/ground/carve.h"

namespace navbake::runtime {
namespace {

Place placeOf(NodeId node, const Store& store, const Layout& layout) {
  const Vec3 position = store.positions[node];
  Place best{position, kNone};
  if (store.nodes[node].polygon == kNone) return best;
  double least = 4 * kFileRounding + kCarvingLoss * layout.radius;
  for (auto [part, end] = layout.partsOf(store.nodes[node].polygon); part < end; ++part) {
    const Vec2 nearest = layout.mesh->nearestIn(part, plan(position));
    if (distance(nearest, plan(position)) >= least) continue;
    least = distance(nearest, plan(position));
    best = {atHeight(plan(layout.mesh->placeIn(part, nearest).position), position.z), part};
  }
  return best;
}

bool leadsOffTheMesh(EdgeId id, const Store& store, const Layout& layout) {
  const StoredEdge& edge = store.edges[id];
  const Arc& arc = store.arcs[id];
  if (edge.onSide || !carriesAgent(arc.type)) return false;
  const StoredNode& from = store.nodes[edge.from];
  const StoredNode& to = store.nodes[arc.to];
  if (!isOnFoot(arc.type) || edge.added || edge.warps || from.sector != to.sector || from.polygon == kNone ||
      to.polygon == kNone) {
    return true;
  }
  if (!store.nodesArePolygons) return arc.type == EdgeType::kDoor;
  const auto owns = [&](const StoredNode& node, NodeId number) {
    return store.mesh->polygons[node.polygon].node == number;
  };
  return layout.places[edge.from].polygon != kNone && owns(from, edge.from) && owns(to, arc.to);
}

}  // namespace

Layout::Layout(const Store& store, double actorRadius) : radius(actorRadius), mesh(store.mesh) {
  if (radius > 0 || !store.costAreas.empty()) {
    std::vector<Footprint> areas;
    areas.reserve(store.costAreas.size());
    for (const auto& area : store.costAreas) areas.push_back(area.second);
    mesh = std::make_shared<Mesh>(carveMesh(*store.mesh, store.walls, radius, areas));
  }
  plain = std::ranges::all_of(mesh->polygons, [](const MeshFace& face) {
    return face.ground == EdgeType::kWalk && face.multiplier == 1 && face.surcharge == 0;
  });
  places.reserve(store.nodes.size());
  for (NodeId node = 0; node < store.nodes.size(); ++node) places.push_back(placeOf(node, store, *this));
  isLink.resize(store.edges.size());
  std::vector<std::pair<PolygonId, NodeId>> nodes;
  std::vector<std::pair<PolygonId, NodeId>> linkStarts;
  for (NodeId node = 0; node < store.nodes.size(); ++node) {
    bool hasLink = false;
    store.forEachEdge(node, [&](EdgeId edge) {
      isLink[edge] = leadsOffTheMesh(edge, store, *this);
      hasLink = hasLink || isLink[edge];
    });
    if (places[node].polygon == kNone) continue;
    nodes.emplace_back(places[node].polygon, node);
    if (hasLink) linkStarts.push_back(nodes.back());
  }
  nodesIn = {mesh->polygons.size(), nodes};
  linkStartsIn = {mesh->polygons.size(), linkStarts};
}

std::pair<PolygonId, PolygonId> Layout::partsOf(PolygonId baked) const {
  const auto parts = std::ranges::equal_range(mesh->polygons, baked, {}, &MeshFace::origin);
  return {parts.begin() - mesh->polygons.begin(), parts.end() - mesh->polygons.begin()};
}

}  // namespace navbake::runtime
