// Refusals, as InputError, of an output that would destroy something.
#pragma once

#include <filesystem>

namespace navbake {

/// `map` is the file whose new contents go to `output`, or empty. It may be overwritten, and any other input may not.
void requireNotInput(const std::filesystem::path& output, const std::filesystem::path& input,
                     const std::filesystem::path& map);

/// An output must not be named like a level or a part of one, and must be named as a zip only if it is one.
void requireFittingName(const std::filesystem::path& output, const std::filesystem::path& map);

}  // namespace navbake
