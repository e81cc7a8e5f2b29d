// The links that designers declare, and where their ends are.
#pragma once

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Those of a sector's markers and objects, by a property such as `teleport-to = "other_marker"`.
std::vector<DeclaredLink> linksDeclaredIn(const Context& context);

/// Where the agent stands at one end of a link, if that is in this sector.
std::optional<Spot> endOf(const DeclaredLink& link, const Place& end, const Context& context);

}  // namespace navbake
