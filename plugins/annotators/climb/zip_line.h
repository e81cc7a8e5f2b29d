#pragma once

#include "bake/links/link.h"

namespace navbake {

/// The one way down a rope that slopes at less than 45 degrees, hanging by the hands. Nothing for any other rope, or if
/// the agent cannot get on at one place and off at another.
std::optional<Link> zipLineOf(const Prop& rope, const Arena& arena);

}  // namespace navbake
