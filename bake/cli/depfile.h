#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/core/reporter.h"

namespace navbake {

/// A rule that Make and Ninja both read, with each file named as it was given. Throws InputError for a name with which
/// a change could go unnoticed, and warns of one that only makes Ninja bake every time.
std::string makeRule(const std::filesystem::path& target, std::vector<std::filesystem::path> inputs,
                     Reporter& reporter);

}  // namespace navbake
