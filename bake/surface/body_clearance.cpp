#include "bake/surface/body_clearance.h"

#include "bake/geometry/distance.h"
#include "bake/geometry/offset.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

template <class Corners>
PointPair nearestToPolygon(const Capsule& capsule, const Corners& polygon) {
  PointPair best = nearestToTriangle(capsule.a, capsule.b, polygon[0], polygon[1], polygon[2]);
  for (std::size_t i = 3; i < polygon.size(); ++i) {
    const PointPair other = nearestToTriangle(capsule.a, capsule.b, polygon[0], polygon[i - 1], polygon[i]);
    if (other.squaredGap() < best.squaredGap()) best = other;
  }
  return best;
}

/// Adds the part of `floor` on which the body touches a convex obstacle. That part is convex too, so it is found by
/// cutting off, along a tangent, each corner at which the body is clear.
template <class Corners>
void addTouchingArea(const Piece& floor, const Corners& obstacle, const Body& body, Region& areas) {
  Convex area = floor.outline;
  if (!clipToBox(area, plan(boxAround(obstacle)).grown(body.radius))) return;
  while (area.size() < Convex::kCapacity - 2) {
    PointPair clearest;
    for (const Vec2 corner : area) {
      const PointPair nearest = nearestToPolygon(body.at(floor.plane.lift(corner)), obstacle);
      if (nearest.squaredGap() > clearest.squaredGap()) clearest = nearest;
    }
    if (clearest.squaredGap() <= body.radius * body.radius) break;
    const Vec3 away = normalized(clearest.first - clearest.second);
    const auto reachInto = [&](Vec2 p) {
      const Capsule capsule = body.at(floor.plane.lift(p));
      return body.radius - body.give() - dot((away.z > 0 ? capsule.a : capsule.b) - clearest.second, away);
    };
    if (!clip(area, reachInto)) return;
  }
  if (area.size() >= 3) areas.emplace_back(area.begin(), area.end());
}

}  // namespace

Region whereBodyTouches(const Sheet& sheet, const Patchwork& patchwork, const Faces& faces, const AgentProfile& agent) {
  const Body body = Body::of(agent);
  const std::vector<Piece>& pieces = patchwork.ground.pieces();
  Region areas;
  for (const std::uint32_t index : sheet.pieces) {
    const Piece& floor = pieces[index];
    const Box2 used = plan(floor.bounds).within(sheet.core);
    if (used.empty()) continue;
    const Box2 near = used.grown(body.radius);
    // Nothing lower than this over the floor's plane can reach the capsule.
    const double secant = std::sqrt(1 + dot(floor.plane.gradient, floor.plane.gradient));
    const double harmless = body.bottom + body.radius - (body.radius - body.give()) * secant;
    double lowest = floor.bounds.lo.z;
    const Box3 space = column(near, floor.bounds.lo.z - agent.height, floor.bounds.hi.z + agent.height);
    patchwork.ground.tree().forEach(space, [&](std::uint32_t i) {
      const Piece& other = pieces[i];
      const auto rises = [&](Vec2 p) { return other.plane.at(p) - floor.plane.at(p) > harmless; };
      const bool higher = other.footing != Footing::kGap && std::ranges::any_of(other.outline, rises);
      if ((!higher && other.bounds.lo.z >= lowest) || !sheet.has(i)) return;
      lowest = std::min(lowest, other.bounds.lo.z);
      if (!higher) return;
      InlineVector<Vec3, Convex::kCapacity> obstacle;
      for (const Vec2 corner : other.outline) obstacle.push_back(other.plane.lift(corner));
      addTouchingArea(floor, obstacle, body, areas);
    });

    // What is over open ground is at least the agent's height above it. Anything lower stands beyond a border.
    const Box3 overhead = column(near, lowest + agent.height, floor.bounds.hi.z + agent.height - body.give());
    if (overhead.lo.z >= overhead.hi.z) continue;
    faces.tree.forEach(overhead, [&](std::uint32_t i) {
      const Face& face = faces.all[i];
      const bool hangs = face.bounds.lo.z >= overhead.lo.z - kHeightSlack;
      if (hangs || face.normal.z < -kLeastUpward || face.normal.z > 0.5)
        addTouchingArea(floor, face.corners, body, areas);
    });
  }
  return grownRings(smoothed(areas, 0), kWeld);
}

}  // namespace navbake
