#include "bake/platform/read_file.h"

#include <algorithm>
#include <fstream>

#include "bake/core/error.h"

namespace navbake {

void requireReadable(const std::filesystem::path& path, std::uintmax_t limit) {
  if (const auto fault = faultInReading(path, limit)) throw InputError(*fault);
}

std::string readFile(const std::filesystem::path& path, std::uintmax_t limit) {
  requireReadable(path, limit);
  std::ifstream in(path, std::ios::binary | std::ios::ate);
  std::string bytes(static_cast<std::size_t>(std::max<std::streamoff>(in.tellg(), 0)), '\0');
  if (!in.seekg(0).read(bytes.data(), std::ssize(bytes))) throw InputError(path.string() + ": reading failed part-way");
  return bytes;
}

std::string readStartOf(const std::filesystem::path& path, std::size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(
      static_cast<std::size_t>(std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace navbake
