// Guesses at why a level bakes to nothing, or to nonsense.
#pragma once

#include <optional>
#include <string>

#include "bake/model/agent.h"
#include "bake/model/scene.h"

namespace navbake {

/// Why the agent can stand nowhere in the scene, with the likely cure.
std::string explainEmptyResult(const Scene& scene, const AgentProfile& agent);

/// Strong signs that a scene which has ground is read with the wrong axis or units, with the cure. There are none of
/// what the scene states, nor of the axis if a start stands on the ground.
std::optional<std::string> doubtAboutFrame(const Scene& scene, const AgentProfile& agent, bool hasStart);

}  // namespace navbake
