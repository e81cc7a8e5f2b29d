#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace navbake {

/// No input file may be larger than this, in bytes.
inline constexpr std::uintmax_t kLargestFile = std::uintmax_t{4} << 30U;

/// For messages. On Windows, path::string would give the system's code page.
std::string utf8Of(const std::filesystem::path& path);
std::filesystem::path pathOfUtf8(std::string_view text);

/// The path and the cause, unless it is a readable file within `limit` bytes.
std::optional<std::string> faultInReading(const std::filesystem::path& path, std::uintmax_t limit = kLargestFile);

}  // namespace navbake
