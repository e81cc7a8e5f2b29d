#pragma once

#include <optional>
#include <span>

#include "bake/collision/collision.h"
#include "bake/links/link.h"
#include "bake/surface/surface.h"

namespace navbake {

/// The test that every edge must pass, whoever proposed it. Both ends must be places to stand. On foot, the route
/// must stay on the surface and the body is swept over the exact ground; otherwise it is swept along the legs.
/// A route on foot passes or fails both ways alike.
std::optional<Fault> checkRoute(std::span<const Vec3> route, EdgeType type, const Surface& surface,
                                const Collision& collision);

/// Whether an agent that is taller than the surface's own can follow a route on foot without ducking.
bool fitsUpright(std::span<const Vec3> route, const AgentProfile& tall, const Surface& surface,
                 const Collision& collision);

}  // namespace navbake
