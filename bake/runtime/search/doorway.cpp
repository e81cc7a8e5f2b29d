#include "bake/runtime/search/joins.h"

#include <algorithm>

namespace navbake::runtime {
namespace {

bool isRestricted(const QueryFilter& filter, EdgeId id) {
  const Edge* edge = filter.store().edges[id].details;
  return edge != nullptr && edge->type == EdgeType::kDoor &&
         (!filter.store().edges[id].isOpen() || !filter.actor().uses(EdgeType::kDoor) ||
          (edge->action && std::ranges::any_of(edge->action->obstacles, &Obstacle::oneWay)));
}

}  // namespace

Place outOfDoorway(const QueryFilter& filter, const Place& place) {
  const Mesh& mesh = filter.mesh();
  if (place.polygon == kNone || mesh.polygons[place.polygon].ground != EdgeType::kDoor) return place;
  // The leaf is a radius from the edge of its ground, so a room that is further off lies on the other side of it.
  double least = 1.1 * filter.store().agent.radius;
  Place nearest = place;
  bool hasNodes = false;
  bool restricted = false;
  std::pmr::vector<PolygonId> doorway({place.polygon}, filter.memory());
  for (std::size_t i = 0; i < doorway.size(); ++i) {
    const MeshFace& face = mesh.polygons[doorway[i]];
    // A wide actor's mesh may have lost the place of a node.
    const auto judge = [&](NodeId node) {
      hasNodes = true;
      filter.store().forEachEdge(node, [&](EdgeId edge) { restricted = restricted || isRestricted(filter, edge); });
    };
    if (face.node != kNoNode) judge(face.node);
    for (const NodeId node : filter.layout().nodesIn[doorway[i]]) judge(node);
    for (SideId side = face.firstSide; side < face.endSide; ++side) {
      const PolygonId beyond = mesh.sides[side].beyond;
      if (beyond == kNone) continue;
      if (mesh.polygons[beyond].ground == EdgeType::kDoor) {
        if (std::ranges::find(doorway, beyond) == doorway.end()) doorway.push_back(beyond);
        continue;
      }
      const Vec2 gate = nearestOnSegment(plan(place.position), mesh.rightOf(side), mesh.leftOf(side));
      if (distance(gate, plan(place.position)) >= least) continue;
      least = distance(gate, plan(place.position));
      nearest = mesh.placeIn(beyond, gate);
    }
  }
  // With no node in it, the only edges lead from room to room.
  return restricted || !hasNodes ? nearest : place;
}

}  // namespace navbake::runtime
