// The level's triangles along a straight leg, for measuring what is over it or in its way.
#pragma once

#include "bake/collision/collision.h"
#include "bake/geometry/convex.h"

namespace navbake {

/// The space along a leg. In its own frame x runs along the leg from `from`, y to the left, and z is the world's.
struct Corridor {
  Vec2 from;
  Vec2 to;
  double halfWidth = 0;
  Interval heights;
};

/// The part of a triangle that is in the corridor, in the corridor's frame. It may be empty.
Convex3 partIn(const Corridor& corridor, const Triangle& triangle);

/// Calls visit with that part of each triangle that has one. A part may come more than once, and in no fixed order.
void forEachPartIn(const Corridor& corridor, const Collision& collision,
                   const std::function<void(const Convex3&)>& visit);

}  // namespace navbake
