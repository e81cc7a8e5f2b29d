#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Moves routes, so it must come before whatever labels or measures them.
std::unique_ptr<const Annotator> makeWideningAnnotator();
std::unique_ptr<const Annotator> makeSizeAnnotator();

}  // namespace navbake
