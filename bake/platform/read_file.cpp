#include "bake/platform/read_file.h"

#include <algorithm>
#include <fstream>

#include "bake/core/error.h"

namespace navbake {
namespace {

void appendUtf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
  for (unsigned i = tail; i > 0; --i) out += static_cast<char>(0x80U | ((code >> (6 * (i - 1))) & 0x3FU));
}

}  // namespace

void requireReadable(const std::filesystem::path& path, std::uintmax_t limit) {
  const auto fail = [&](const std::string& cause) { throw InputError(path.string() + ": " + cause); };
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) fail("no such file");
  if (error) fail("cannot be read: " + error.message());
  if (std::filesystem::is_directory(status)) fail("is a folder, not a file");
  if (!std::filesystem::is_regular_file(status)) fail("is not an ordinary file");
  if (std::filesystem::file_size(path, error) > limit) {
    fail("is larger than the limit of " + std::to_string(limit >> 20U) + " MiB");
  }
  if (!std::ifstream(path)) fail("cannot be read: " + std::generic_category().message(errno));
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

Encoding encodingOf(std::string_view bytes) {
  if (bytes.size() < 2) return Encoding::kBytes;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return Encoding::kUtf16Little;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return Encoding::kUtf16Big;
  return Encoding::kBytes;
}

std::string decodeText(std::string bytes) {
  if (const Encoding encoding = encodingOf(bytes); encoding != Encoding::kBytes) {
    const std::size_t high = encoding == Encoding::kUtf16Big ? 0 : 1;
    const auto unitAt = [&](std::size_t i) {
      return static_cast<unsigned char>(bytes[i + high]) * 256U + static_cast<unsigned char>(bytes[i + 1 - high]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
      std::uint32_t code = unitAt(i);
      if (code >> 10U == 0x36 && i + 3 < bytes.size() && unitAt(i + 2) >> 10U == 0x37) {  // a surrogate pair
        i += 2;
        code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(i) & 0x3FFU);
      }
      appendUtf8(text, code);
    }
    bytes = std::move(text);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace navbake
