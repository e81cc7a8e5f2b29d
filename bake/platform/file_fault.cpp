#include "bake/platform/file_fault.h"

#include <fstream>

namespace navbake {

std::string utf8Of(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

std::filesystem::path pathOfUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::optional<std::string> faultInReading(const std::filesystem::path& path, std::uintmax_t limit) {
  const auto fault = [&](const std::string& cause) { return utf8Of(path) + ": " + cause; };
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) return fault("no such file");
  if (error) return fault("cannot be read: " + error.message());
  if (std::filesystem::is_directory(status)) return fault("is a folder, not a file");
  if (!std::filesystem::is_regular_file(status)) return fault("is not an ordinary file");
  if (std::filesystem::file_size(path, error) > limit) {
    return fault("is larger than the limit of " + std::to_string(limit >> 20U) + " MiB");
  }
  if (!std::ifstream(path)) return fault("cannot be read: " + std::generic_category().message(errno));
  return std::nullopt;
}

}  // namespace navbake
