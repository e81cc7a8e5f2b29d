#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navbake {

/// A rule that Make and Ninja both read. Throws InputError for a name that neither can hold.
std::string makeRule(const std::filesystem::path& target, std::vector<std::filesystem::path> inputs);

}  // namespace navbake
