#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "bake/cli/config/options.h"

namespace navbake {

/// The bake.toml in or beside the level, or else the one in the current folder.
std::optional<std::filesystem::path> findConfig(const std::filesystem::path& level);

/// A table that no option belongs to may be that of a plugin which is not loaded.
enum class UnknownTables : std::uint8_t { kRefuse, kSkip };

/// Sets what a TOML file says. File names in it are taken from its own folder. Throws InputError, with the line, for
/// bad TOML, an unknown key or a bad value.
void readConfig(const std::filesystem::path& path, std::span<const Option> known, Options& options,
                UnknownTables unknownTables = UnknownTables::kRefuse);

}  // namespace navbake
