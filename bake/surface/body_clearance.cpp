#include "bake/surface/body_clearance.h"

#include "bake/core/parallel.h"
#include "bake/geometry/distance.h"
#include "bake/geometry/offset.h"
#include "bake/geometry/region_index.h"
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

/// The search over one piece.
class TouchFinder {
 public:
  TouchFinder(const Piece& floor, const Body& body, const RegionIndex& region, Region& areas)
      : floor_(floor), body_(body), region_(region), areas_(areas), standable_(floor.outline) {}

  /// Adds the part of the floor on which the body touches a convex obstacle. That part is convex too, so it is found
  /// by cutting off, along a tangent, each corner at which the body is clear.
  template <class Corners>
  void add(const Corners& obstacle, Vec3 normal) {
    if (standable_.empty()) return;
    Convex area = standable_;
    if (!keepWithinReach(area, obstacle[0], normal) || !keepWithinReach(area, obstacle[0], -normal) ||
        !clipToBox(area, plan(boxAround(obstacle)).grown(body_.radius))) {
      return;
    }
    if (!narrowed_) {
      // Most obstacles are walls, which the region keeps clear of already.
      narrowed_ = true;
      if (!region_.narrow(standable_)) standable_.clear();
      add(obstacle, normal);
      return;
    }
    while (area.size() < Convex::kCapacity - 2) {
      const double early = body_.radius * 1.5;  // a corner this clear is worth cutting at once
      PointPair clearest;
      for (std::size_t i = 0; i < area.size() && clearest.squaredGap() < early * early; ++i) {
        const PointPair nearest = nearestToPolygon(body_.at(floor_.plane.lift(area[i])), obstacle);
        if (nearest.squaredGap() > clearest.squaredGap()) clearest = nearest;
      }
      if (clearest.squaredGap() <= body_.radius * body_.radius) break;
      if (!keepWithinReach(area, clearest.second, normalized(clearest.first - clearest.second))) return;
    }
    if (area.size() >= 3 && region_.narrow(area)) areas_.emplace_back(area.begin(), area.end());
  }

 private:
  /// Keeps where the body reaches behind the plane through `point` whose unit normal is `away`.
  bool keepWithinReach(Convex& area, Vec3 point, Vec3 away) const {
    return clip(area, [&](Vec2 p) {
      const Capsule capsule = body_.at(floor_.plane.lift(p));
      return body_.radius - body_.give() - dot((away.z > 0 ? capsule.a : capsule.b) - point, away);
    });
  }

  const Piece& floor_;
  const Body& body_;
  const RegionIndex& region_;
  Region& areas_;
  Convex standable_;
  bool narrowed_ = false;
};

}  // namespace

Region whereBodyTouches(const Region& region, const Sheet& sheet, const Patchwork& patchwork, const Faces& faces,
                        const AgentProfile& agent) {
  const Body body = Body::of(agent);
  const RegionIndex index(region);
  const Box2 bounds = boundsOf(region);
  const std::vector<Piece>& pieces = patchwork.ground.pieces();
  const Region areas = parallelCollect<Ring>(sheet.pieces.size(), [&](std::size_t k, Region& found) {
    const Piece& floor = pieces[sheet.pieces[k]];
    const Box2 used = plan(floor.bounds).within(bounds);
    if (used.empty()) return;
    const Box2 near = used.grown(body.radius);
    TouchFinder finder(floor, body, index, found);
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
      finder.add(obstacle, normalized(atHeight(-other.plane.gradient, 1)));
    });

    // What is over open ground is at least the agent's height above it. Anything lower stands beyond a border.
    const Box3 overhead = column(near, lowest + agent.height, floor.bounds.hi.z + agent.height - body.give());
    if (overhead.lo.z >= overhead.hi.z) return;
    faces.tree.forEach(overhead, [&](std::uint32_t i) { finder.add(faces.all[i].corners, faces.all[i].normal); });
  });
  return grownRings(smoothed(areas, 0), kWeld);
}

}  // namespace navbake
