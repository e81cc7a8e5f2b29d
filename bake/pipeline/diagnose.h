// Guesses at why a level bakes to nothing, or to nonsense.
#pragma once

#include <optional>
#include <string>

#include "bake/model/agent.h"
#include "bake/model/scene.h"

namespace navbake {

/// Why the agent can stand nowhere in the scene, with the likely cure.
std::string explainEmptyResult(const Scene& scene, const AgentProfile& agent);

/// A doubt about the axes or units of a scene that did give a result, with the cure.
std::optional<std::string> doubtAboutFrame(const Scene& scene, const AgentProfile& agent);

}  // namespace navbake
