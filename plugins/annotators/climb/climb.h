#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

std::unique_ptr<const Annotator> makeLadderFinder();
std::unique_ptr<const Annotator> makeRopeFinder();

}  // namespace navbake
