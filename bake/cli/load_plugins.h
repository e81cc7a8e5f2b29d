#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "bake/pipeline/registry.h"

namespace navbake {

/// Those that `--plugin` or else the config file names. This comes before the command line is parsed, because plugins
/// bring flags of their own. Throws InputError.
std::vector<std::filesystem::path> pluginLibrariesFor(std::span<const std::string> words);

/// The built-in plugins, and those of the libraries. Throws InputError.
Registry loadLibraries(std::span<const std::filesystem::path> libraries);

/// Both steps.
Registry loadPlugins(std::span<const std::string> words);

}  // namespace navbake
