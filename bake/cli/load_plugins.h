#pragma once

#include <span>
#include <string>

#include "bake/pipeline/registry.h"

namespace navbake {

/// The built-in plugins, and those of the libraries that `--plugin` or else the file of `--config` names. A config that
/// merely lies beside a level runs no code. This comes before the command line is parsed, because plugins bring flags
/// of their own. Throws InputError.
Registry loadPlugins(std::span<const std::string> words);

}  // namespace navbake
