#pragma once

#include "bake/links/link.h"

namespace navbake {

/// A throw ends this far over its target's feet, in metres, besides the grenade's radius.
inline constexpr double kThrowClearance = 0.05;

/// The physical test of a grenade edge. The route is the thrower's feet, the hand, any point of rebound, and the
/// target's feet. The arcs must meet those points, and a sphere of `radius` is swept along them.
std::optional<Fault> checkThrow(std::span<const Vec3> route, const Action& action, double radius,
                                const AgentProfile& agent, const Collision& collision);

}  // namespace navbake
