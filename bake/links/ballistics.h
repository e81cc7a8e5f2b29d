// The arcs that an agent can fly.
#pragma once

#include "bake/core/inline_vector.h"
#include "bake/links/link.h"

namespace navbake {

constexpr Vec3 fallOf(const AgentProfile& agent) { return {0, 0, -agent.gravity}; }

/// The upward speed of its highest jump, in metres a second.
inline double strongestJump(const AgentProfile& agent) { return std::sqrt(2 * agent.gravity * agent.jumpHeight); }

/// How far it must run from rest to gain a speed, in metres.
constexpr double runUpFor(double speed, const AgentProfile& agent) {
  return agent.acceleration > 0 ? speed * speed / (2 * agent.acceleration) : 0;
}

/// Of a vault or a mantle, over its start.
constexpr double highestClimb(const AgentProfile& agent) { return std::max(agent.vaultHeight, agent.mantleHeight); }

/// From the start of a vault to its end, seen from above. The centimetre is for ends that are not on the very edge.
constexpr double longestVault(const AgentProfile& agent) { return 2 * agent.radius + agent.vaultDepth + 0.009; }

/// How far a jump or a drop can carry to ground that is `rise` higher. Negative if it cannot get there at all.
double reachOf(EdgeType type, double rise, const AgentProfile& agent);

/// The launch with this upward speed that lands, falling, at `shift` from where it left. It must be able to.
Launch launchWith(double upwardSpeed, Vec3 shift, const AgentProfile& agent);

/// Launches within the agent's limits that are worth trying, the most natural first. There is one drop at most.
InlineVector<Launch, 3> launchesFor(EdgeType type, Vec3 shift, const AgentProfile& agent);

/// A jump or a drop that runs up from `start` to `takeOff`, which may be the same.
Link leap(EdgeType type, Vec3 start, Vec3 takeOff, Vec3 landing, const Launch& launch);

}  // namespace navbake
