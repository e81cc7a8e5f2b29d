#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace navbake {

/// A rule that Make and Ninja both read. Throws InputError for a name that neither can hold, and warns on `err`
/// of one that either may misread.
std::string makeRule(const std::filesystem::path& target, std::vector<std::filesystem::path> inputs, std::ostream& err);

}  // namespace navbake
