// Trying jumps and drops from one brink to the ground within its reach.
#pragma once

#include "bake/links/brinks.h"

namespace navbake {

/// Says which links are worth trying, and tests and takes them.
struct Judge {
  std::function<bool(const Spot&)> wants;
  std::function<bool(Link)> offer;
};

/// Where a run-up to a brink begins: a radius further in if there is room, so that wider agents can use it too.
Spot runUpStart(const Spot& brink, Vec2 outward, const Arena& arena);

/// Drops straight out from a ledge.
void tryDropsFrom(const Brink& brink, const Arena& arena, const Judge& judge);

/// Leaps in any direction to each cell whose nearest point is `range` metres away, nearest first. Each is a drop if
/// that will do, and else a jump.
void tryLeapsFrom(const Brink& brink, Interval range, const Arena& arena, const Judge& judge);

/// Offers each launch from `takeOff` to `landing` until one is taken.
bool tryArcs(EdgeType type, Vec3 start, Vec3 takeOff, Vec3 landing, const AgentProfile& agent, const Judge& judge);

}  // namespace navbake
