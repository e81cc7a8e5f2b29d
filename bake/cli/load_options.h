#pragma once

#include <filesystem>
#include <span>

#include "bake/cli/arguments.h"
#include "bake/cli/config/config_file.h"
#include "bake/cli/recorded_flags.h"

namespace navbake {

struct LoadedOptions : Options {
  std::filesystem::path config;  ///< the file that was read, if any
};

/// The file that `--config` names, or else the one that is found for the level.
std::optional<std::filesystem::path> configFor(const Arguments& arguments, const std::filesystem::path& level);

/// The defaults, then the config file for `level`, then the flags, after any that are `recorded`. Throws InputError.
LoadedOptions loadOptions(const Arguments& arguments, const std::filesystem::path& level, UnknownTables unknownTables,
                          const RecordedFlags* recorded = nullptr);

/// For drawing, in the axes and units of a graph that was baked from it.
Scene importAsBaked(const std::filesystem::path& level, ImportOptions options, const Frame& frame);

/// Mended, as for a bake.
Scene importWithWarnings(std::span<const std::filesystem::path> files, const Options& options, std::ostream& err);

}  // namespace navbake
