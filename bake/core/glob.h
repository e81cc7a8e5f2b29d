// Shell globs with the extended forms. Only glibc's fnmatch has those, and it can take exponential time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace navbake {

/// In bytes.
inline constexpr std::size_t kLongestGlobbedName = 256;

/// Whether a pattern, in any case, matches the whole of a name that is in lower case and no longer than that.
bool globMatches(std::string_view pattern, std::string_view name);

/// What is wrong with a pattern, if anything.
std::optional<std::string> faultOfPattern(std::string_view pattern);

}  // namespace navbake
