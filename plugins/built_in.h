#pragma once

#include "bake/pipeline/registry.h"

namespace navbake {

/// The generators and annotators that come with navbake.
Registry builtInPlugins();

}  // namespace navbake
