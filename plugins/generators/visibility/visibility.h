#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Points of visibility: nodes at the corners that shortest paths bend round, joined by straight walks.
std::unique_ptr<const Generator> makeVisibilityGenerator();

}  // namespace navbake
