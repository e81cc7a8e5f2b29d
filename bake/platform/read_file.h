#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "bake/platform/file_fault.h"

namespace navbake {

/// Throws InputError, saying why, unless `path` is a readable file within `limit` bytes.
void requireReadable(const std::filesystem::path& path, std::uintmax_t limit = kLargestFile);

/// All of a file's bytes. Throws InputError.
std::string readFile(const std::filesystem::path& path, std::uintmax_t limit = kLargestFile);

/// Up to `size` bytes from the start of a readable file.
std::string readStartOf(const std::filesystem::path& path, std::size_t size);

/// A file's time and size, or values that no file has if it is not there.
inline auto stampOf(const std::filesystem::path& file) {
  std::error_code error;
  return std::pair(std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error));
}

/// The line, from 1, on which `offset` falls.
std::size_t lineAt(std::string_view text, std::size_t offset);

}  // namespace navbake
