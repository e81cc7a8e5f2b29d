#pragma once

#include "bake/collision/collision.h"
#include "bake/zones/doors.h"

namespace navbake {

/// The furthest that an object is pushed unless it says how it moves, in metres.
inline constexpr double kLongestPush = 6;

/// The ground round a movable object's zone from which the agent moves it.
Prism apronOf(const Door& door, const AgentProfile& agent);

/// The shifts that take an object clear of its own zone and apron, shortest first. One that it declares is only tested
/// for that. Others go along its sides over level ground, through nothing solid or movable, to where it cuts no other
/// way. `near` has the doors and movable objects within the longest push.
std::vector<Vec3> movesOf(const Door& door, std::span<const Prop* const> near, const Surface& surface,
                          const Collision& collision);

}  // namespace navbake
