#include "formats/graph/pack_header.h"

#include "bake/core/bytes.h"

namespace navbake {
namespace {

/// As in PNG, the first byte and the line ends show a file that was handled as text.
constexpr std::string_view kMagic = "\x89NAV\r\n\x1A\n";

/// Row k holds the effect of a byte that has k more after it, so that a stride of bytes takes one step.
constexpr std::size_t kChecksumStride = 16;
constexpr auto kChecksumTables = [] {
  std::array<std::array<std::uint32_t, 256>, kChecksumStride> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t sum = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) sum = sum >> 1U ^ (0xEDB88320U * (sum & 1U));
      table[byte] = sum;
    }
  }
  return tables;
}();

}  // namespace

std::uint32_t checksumOf(std::string_view bytes, std::uint32_t before) {
  std::uint32_t sum = ~before;
  for (; bytes.size() >= kChecksumStride; bytes.remove_prefix(kChecksumStride)) {
    std::uint32_t next = 0;
    for (std::size_t i = 0; i < kChecksumStride; ++i, sum >>= 8U) {
      next ^= kChecksumTables[kChecksumStride - 1 - i][(sum ^ static_cast<unsigned char>(bytes[i])) & 255U];
    }
    sum = next;
  }
  for (const char byte : bytes) sum = sum >> 8U ^ kChecksumTables[0][(sum ^ static_cast<unsigned char>(byte)) & 255U];
  return ~sum;
}

bool isPack(std::string_view bytes) { return bytes.starts_with(kMagic.substr(0, 4)); }

std::string withPackHeader(const std::string& body) {
  return std::string(kMagic) + bytesOf(kPackVersion, checksumOf(body), std::uint64_t{kPackHeaderSize + body.size()}) +
         body;
}

Result<PackHeader> readPackHeader(std::string_view start, std::uint64_t size) {
  if (!isPack(start)) return Failure{"is not a pack; make one with `bake pack`"};
  if (start.size() < kPackHeaderSize) return Failure{"the pack is cut short, within its header"};
  if (!start.starts_with(kMagic)) {
    return Failure{"the pack's line ends were changed; copy and store it as a binary file"};
  }
  ByteReader reader(start.substr(kMagic.size()));
  PackHeader header{.sectionsAt = kPackHeaderSize, .tilesAt = size};
  std::uint64_t written = 0;
  reader.read(header.version, header.checksum, written);
  if (header.version < 1 || header.version > kPackVersion) {
    return Failure{"the pack has version " + std::to_string(header.version) +
                   ", but this navbake reads only versions up to " + std::to_string(kPackVersion)};
  }
  if (written != size) {
    return Failure{"the pack has " + std::to_string(size) + " bytes, but was written with " + std::to_string(written)};
  }
  if (header.version == 1) return header;
  const auto sectionsSize = reader.take<std::uint64_t>();
  if (reader.isCutShort() || sectionsSize > size - kPackStartSize) {
    return Failure{"the pack is damaged: its sections reach past its end"};
  }
  header.sectionsAt = kPackStartSize;
  header.tilesAt = kPackStartSize + sectionsSize;
  return header;
}

}  // namespace navbake
