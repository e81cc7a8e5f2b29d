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

/// The defaults, then the config file for `level`, then the flags, after any that are `recorded`. The config may hold
/// any of `all`; `flags` are those that the command offers. Throws InputError.
LoadedOptions loadOptions(const Arguments& arguments, const std::filesystem::path& level, std::span<const Option> all,
                          std::span<const Option> flags, UnknownTables unknownTables,
                          const RecordedFlags* recorded = nullptr);

/// Those that decide a graph, and not where it goes.
std::vector<Option> inputOptions(std::span<const Option> all);

/// For drawing, in the axes and units of a graph that was baked from it.
Scene importAsBaked(const std::filesystem::path& level, ImportOptions options, const Frame& frame);

/// Mended, as for a bake.
Scene importWithWarnings(std::span<const std::filesystem::path> files, const Options& options, std::ostream& err);

/// Those that say how to read a level.
std::vector<Option> levelOptions(std::span<const Option> all);

}  // namespace navbake
