#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace navbake {

inline constexpr std::size_t kDigestSize = 32;

/// Hexadecimal digits that stand for the bytes. They guard against accident, and not against forgery.
std::string digestOf(std::string_view bytes);

}  // namespace navbake
