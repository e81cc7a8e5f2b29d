#include "bake/runtime/crowd/world.h"

namespace navbake::runtime {
namespace {

bool letsThrough(const Terms& terms, SideId side) {
  const MeshSide& gate = terms.mesh().sides[side];
  if (gate.beyond == kNone) return false;
  return gate.edge == kFreeSide ? terms.mayStandIn(gate.beyond) : terms.tollOf(side).cost < kInfinity;
}

}  // namespace

Place slide(const Terms& terms, const Place& from, Vec2 shift) {
  const Mesh& mesh = terms.mesh();
  PolygonId polygon = from.polygon;
  Vec2 at = plan(from.position);
  Vec2 target = at + shift;
  // Enough for the slivers round a corner, and a few turns along walls.
  for (int rounds = 0, turns = 0; rounds < 32 && turns < 4; ++rounds) {
    SideId exit = kNone;
    double share = 1;
    for (SideId side = mesh.polygons[polygon].firstSide; side < mesh.polygons[polygon].endSide; ++side) {
      const Vec2 along = mesh.leftOf(side) - mesh.rightOf(side);
      const double after = cross(along, target - mesh.rightOf(side));
      if (after >= -1e-12) continue;
      const double before = std::max(cross(along, at - mesh.rightOf(side)), 0.0);
      const double reached = before / (before - after);
      // Sides in one line are all reached at once, and the one that the point is on counts.
      const double onSide = dot(mix(at, target, reached) - mesh.rightOf(side), along) / dot(along, along);
      const double rank = reached + (onSide < -1e-9 || onSide > 1 + 1e-9 ? 1e-3 : 0);
      if (exit != kNone && rank >= share) continue;
      exit = side;
      share = rank;
    }
    if (exit == kNone) return mesh.placeIn(polygon, target);
    at = nearestOnSegment(mix(at, target, std::min(share, 1.0)), mesh.rightOf(exit), mesh.leftOf(exit));
    if (letsThrough(terms, exit)) {
      polygon = mesh.sides[exit].beyond;
      continue;
    }
    const Vec2 along = normalized(mesh.leftOf(exit) - mesh.rightOf(exit));
    target = at + along * dot(target - at, along);
    ++turns;
  }
  return mesh.placeIn(polygon, at);
}

bool canWalkTo(const Agent& agent, Vec3 point) {
  const Terms& terms = *agent.terms;
  const PolygonId last =
      terms.mesh().trace(agent.place, plan(point), [&](SideId side) { return letsThrough(terms, side); });
  return last != kNone &&
         std::abs(terms.mesh().placeIn(last, plan(point)).position.z - point.z) < floorGapOf(terms.store().agent);
}

}  // namespace navbake::runtime
