#pragma once

#include "bake/pipeline/plugin.h"

namespace navbake {

/// In the working frame. An object's place is the middle of its top if it is solid, and else of its bottom. Nothing if
/// no marker or object has the name.
std::optional<Vec3> positionOf(const Place& place, const Context& context);

/// "1,0,2" or "'pad_1'".
std::string describe(const Place& place);

/// Whether a hand edit with this list of agents applies.
bool isFor(const AgentProfile& agent, const std::vector<std::string>& agents);

}  // namespace navbake
