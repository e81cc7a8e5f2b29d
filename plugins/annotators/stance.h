#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

std::unique_ptr<const Annotator> makeCrouchAnnotator();
std::unique_ptr<const Annotator> makeWadeAnnotator();

}  // namespace navbake
