// Trying jumps and drops from one brink to the ground within its reach.
#pragma once

#include "bake/links/brinks.h"

namespace navbake {

/// Says which links are worth trying, and tests and takes them.
struct Judge {
  std::function<bool(const Spot&)> wants;
  std::function<bool(Link)> offer;
  std::function<bool(const Spot&)> mayWant = [](const Spot& /*target*/) { return true; };
  std::function<bool(Vec3, Vec3)> wantsBetween = [](Vec3 /*from*/, Vec3 /*to*/) { return true; };
  /// tryLeapsFrom asks it first, of each cell in reach.
  std::function<bool(CellId)> ignores = [](CellId /*cell*/) { return false; };
};

/// Where leaps are aimed.
struct Fan {
  Interval range{0, kInfinity};  ///< of the nearest point of a cell, in metres
  /// The cosine of the angle from straight out. A little behind the ledge gets round a pillar or a narrow place.
  Interval ahead{-0.3, kInfinity};
};

/// Drops straight out from a ledge.
void tryDropsFrom(const Brink& brink, const Arena& arena, const Judge& judge);

/// Jumps or drops to each cell in the fan, nearest first.
void tryLeapsFrom(EdgeType type, const Brink& brink, const Fan& fan, const Arena& arena, const Judge& judge);

/// Offers each launch from `takeOff` to `landing` until one is taken.
bool tryArcs(EdgeType type, Vec3 start, Vec3 takeOff, Vec3 landing, const AgentProfile& agent, const Judge& judge);

}  // namespace navbake
