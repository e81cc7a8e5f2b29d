#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// A dense lattice on every floor, with extra nodes where a passage falls between its points.
std::unique_ptr<const Generator> makeGridGenerator();

}  // namespace navbake
