// The physical test of a flight in straight legs. Routes are those of the feet.
#pragma once

#include "bake/links/link_check.h"

namespace navbake {

/// Which ends of a route are on the ground.
struct FlightEnds {
  bool takesOff = false;
  bool lands = false;
};

/// The whole upright capsule is swept. On a leg to or from the ground, its lowest step does not count.
std::optional<Fault> checkFlight(std::span<const Vec3> route, FlightEnds ends, const AgentProfile& agent,
                                 const Collision& collision, Blame blame = Blame::kExact);

/// The least sideways distance from the route to anything at the body's heights: at least the radius, at most `cap`.
double sizeOfFlight(std::span<const Vec3> route, FlightEnds ends, double cap, const AgentProfile& agent,
                    const Collision& collision);

}  // namespace navbake
