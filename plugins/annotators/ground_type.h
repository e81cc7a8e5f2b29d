#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Labels each plain edge `walk`, `stairs` or `slope` by the ground along it.
std::unique_ptr<const Annotator> makeGroundTypeAnnotator();

}  // namespace navbake
