// The fault of a body that meets the level on its way.
#pragma once

#include "bake/links/link_check.h"

namespace navbake {

/// Names the object that `triangle` belongs to. `feet` is where they are at the contact.
Fault contactFault(const Collision& collision, std::uint32_t triangle, Vec3 feet);

/// For Blame::kRough, whose faults are only counted and never shown.
Fault roughContactFault(Vec3 feet);

/// A quick test that can only rule a move out: whether the point `height` over the feet passes through a triangle.
std::optional<Fault> checkLine(Vec3 from, Vec3 to, double height, const Collision& collision, Blame blame);

}  // namespace navbake
