#pragma once

#include "bake/pipeline/registry.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// Those that are baked for.
std::span<const AgentProfile> agentsOf(const BakeSettings& settings);

/// Throws InputError for an impossible agent, an unknown method, or a plugin setting that is unknown or out of range.
void validate(const BakeSettings& settings, const Registry& registry);

}  // namespace navbake
