#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace navbake {

/// No input file may be larger than this, in bytes.
inline constexpr std::uintmax_t kLargestFile = std::uintmax_t{4} << 30U;

/// Throws InputError, saying why, unless `path` is a readable file within `limit` bytes.
void requireReadable(const std::filesystem::path& path, std::uintmax_t limit = kLargestFile);

/// All of a file's bytes. Throws InputError.
std::string readFile(const std::filesystem::path& path, std::uintmax_t limit = kLargestFile);

/// Up to `size` bytes from the start of a readable file.
std::string readStartOf(const std::filesystem::path& path, std::size_t size);

enum class Encoding : std::uint8_t { kBytes, kUtf16Little, kUtf16Big };

/// By a byte-order mark, or the zero byte in a first character that is ASCII.
Encoding encodingOf(std::string_view bytes);

/// Text without its byte-order mark, converted to UTF-8 if it was UTF-16.
std::string decodeText(std::string bytes);

/// The line, from 1, on which `offset` falls.
std::size_t lineAt(std::string_view text, std::size_t offset);

}  // namespace navbake
