#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace navbake {

inline constexpr std::size_t kDigestSize = 32;

/// Hexadecimal digits that stand for the bytes. They guard against accident, and not against forgery.
std::string digestOf(std::string_view bytes);
/// Those of a hash that was made in parts.
std::string digitsOf(std::uint64_t high, std::uint64_t low);

/// The same in 64 bits, for telling a change in one small thing.
std::uint64_t shortDigestOf(std::string_view bytes);

}  // namespace navbake
