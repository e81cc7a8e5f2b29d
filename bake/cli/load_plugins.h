#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "bake/pipeline/registry.h"

namespace navbake {

/// The built-in plugins, and those of the libraries that `--plugin` or else the config file names, which are put in
/// `named`. This comes before the command line is parsed, because plugins bring flags of their own. Throws InputError.
Registry loadPlugins(std::span<const std::string> words, std::vector<std::filesystem::path>* named = nullptr);

}  // namespace navbake
