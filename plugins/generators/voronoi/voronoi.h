#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Dirichlet domains: each node owns the ground that is nearest to it, and is joined to those whose domains touch.
std::unique_ptr<const Generator> makeVoronoiGenerator();

}  // namespace navbake
