// An object with no declared move is pushed square to one of its sides, over level ground and through nothing, to where
// it cuts no other way. It goes away from the agent or aside, so each direction has its own push, and one with none has
// no edge.
#include "bake/zones/moves.h"

#include "bake/collision/corridor.h"

namespace navbake {
namespace {

/// An object slides past what is this near to its sides, in metres.
constexpr double kPlay = 0.01;

Prism shifted(Prism prism, Vec3 by) {
  for (Vec2& corner : prism.outline) corner = corner + plan(by);
  prism.low.offset += by.z;
  prism.high.offset += by.z;
  return prism;
}

/// Whether a shift takes the door's zone off all the ground in `own`.
bool clears(const Door& door, const Prism& own, Vec3 shift, const Surface& surface) {
  Prism shared = shifted(door.zone, shift).grown(-2 * kPlay, 0, 0);
  shared.low.offset = std::max(shared.low.offset, own.low.offset) + kPlay;
  shared.high.offset = std::min(shared.high.offset, own.high.offset);
  return !clipToConvex(shared.outline, own.outline) || !standsWithin(shared, surface);
}

/// How far an object can slide before it meets something.
double freeRun(const Door& door, Vec2 direction, std::span<const Prop* const> near, const Collision& collision,
               double step) {
  const auto extentOf = [&](const Prop& prop) {
    Box2 extent;
    for (const Vec3 point : prop.points) {
      extent.add({dot(plan(point - door.centre()), direction), cross(direction, plan(point - door.centre()))});
    }
    return extent;
  };
  const Box2 own = extentOf(door.prop);
  const Vec2 front = plan(door.centre()) + direction * own.hi.x + leftOf(direction) * mix(own.lo.y, own.hi.y, 0.5);
  const Interval heights{door.prop.bounds.lo.z + std::min(step, door.prop.bounds.size().z) / 4,
                         door.prop.bounds.hi.z - kPlay};
  double run = kLongestPush;
  forEachPartIn({front - direction * kPlay, front + direction * run, own.size().y / 2 - kPlay, heights}, collision,
                [&](const Convex3& part) { run = std::min(run, boxAround(part).lo.x - kPlay); });
  for (const Prop* other : near) {
    if (other == &door.prop || other->object->tag != Tag::kMovable ||
        !other->bounds.touches(column(plan(door.prop.bounds).grown(run), heights.lo, heights.hi))) {
      continue;
    }
    const Box2 extent = extentOf(*other);
    if (extent.hi.x > own.hi.x && extent.lo.y < own.hi.y - kPlay && extent.hi.y > own.lo.y + kPlay) {
      run = std::min(run, extent.lo.x - own.hi.x);
    }
  }
  return run;
}

}  // namespace

Prism apronOf(const Door& door, const AgentProfile& agent) { return door.zone.grown(agent.radius / 3, 0, 0); }

std::vector<Vec3> movesOf(const Door& door, std::span<const Prop* const> near, const Surface& surface,
                          const Collision& collision) {
  const Prism own = door.isMovable() ? apronOf(door, surface.agent()) : door.zone;
  if (const auto& declared = door.obstacle.move) {
    return clears(door, own, *declared, surface) ? std::vector{*declared} : std::vector<Vec3>{};
  }
  constexpr double kStride = 0.1;  // metres
  const double step = surface.agent().step;
  const Vec3 base = atHeight(plan(door.centre()), door.prop.bounds.lo.z + step / 4);
  std::vector<Vec3> moves;
  for (const Vec2 direction : directionsFrom(door.facing, 4)) {
    const double run = freeRun(door, direction, near, collision, step);
    const auto ahead = [&](Vec3 point) { return dot(plan(point - base), direction); };
    const Vec3 front = base + atHeight(direction * (0.9 * ahead(std::ranges::max(door.prop.points, {}, ahead))), 0);
    for (int k = 1; (k - 1) * kStride < run; ++k) {
      const Vec3 shift = atHeight(direction * std::min(k * kStride, run), 0);
      const auto isBorne = [&](Vec3 point) {
        // The ground goes on over the gaps between planks, where a ray finds nothing.
        return collision.castRay(point + shift, {0, 0, -1}, step + kPlay) ||
               surface.ground().pieceAt(point + shift, step) != nullptr;
      };
      if (!isBorne(base) || !isBorne(front)) break;
      if (clears(door, own, shift, surface) && countWaysInto(shifted(door.zone, shift), surface) < 2) {
        moves.push_back(shift);
      }
    }
  }
  // Rounded, so that equal lengths keep their order.
  std::ranges::stable_sort(moves, {}, [](Vec3 shift) { return std::round(length(shift) * 1000); });
  return moves;
}

}  // namespace navbake
