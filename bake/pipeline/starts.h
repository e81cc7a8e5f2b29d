#pragma once

#include <optional>

#include "bake/collision/collision.h"
#include "bake/surface/surface.h"

namespace navbake {

/// The ground below a point. One that is a little under the ground, as designers often leave them, counts as on it.
std::optional<Vec3> dropToGround(Vec3 point, const Collision& collision, const AgentProfile& agent);

/// The nearest place to stand that is in sight of `ground`, within two metres and the agent's width.
std::optional<Spot> nearestStandable(Vec3 ground, const Surface& surface, const Collision& collision);

/// For each cell, whether the agent can walk to it from one of the starts.
std::vector<bool> cellsReachedFrom(std::span<const Spot> starts, const Surface& surface);

}  // namespace navbake
