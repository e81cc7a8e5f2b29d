#pragma once

#include <optional>

#include "bake/collision/collision.h"
#include "bake/surface/surface.h"

namespace navbake {

/// How far under the ground a point may be, in metres.
constexpr double sinkAllowance(const AgentProfile& agent) { return agent.height / 8; }

/// The ground below a point. One that is a little under the ground, as designers often leave them, counts as on it.
std::optional<Vec3> dropToGround(Vec3 point, const Surface& surface, const Collision& collision);

/// The nearest place to stand that is in sight of `ground`, within `reach` metres.
std::optional<Spot> nearestStandable(Vec3 ground, const Surface& surface, const Collision& collision, double reach);

/// For each cell, whether the agent can walk to it from one of the starts, by the steps that `allows` if given.
std::vector<bool> cellsReachedFrom(std::span<const Spot> starts, const Surface& surface,
                                   const std::function<bool(const Cell& from, const Cell& to)>& allows = {});

}  // namespace navbake
