// The start of a pack, which says where its parts lie.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bake/core/result.h"

namespace navbake {

inline constexpr std::uint32_t kPackVersion = 2;
/// The signature, the version, the checksum and the size.
inline constexpr std::size_t kPackHeaderSize = 24;
/// readPackHeader needs no more bytes than this.
inline constexpr std::size_t kPackStartSize = 32;
inline constexpr std::string_view kWrongChecksum = "the pack is damaged: its checksum is wrong";

struct PackHeader {
  std::uint32_t version = 0;
  std::uint32_t checksum = 0;  ///< of all that follows the header
  std::size_t sectionsAt = 0;
  std::uint64_t tilesAt = 0;  ///< the end of the file, if it has no tiles
};

bool isPack(std::string_view bytes);

/// `size` is that of the whole file.
Result<PackHeader> readPackHeader(std::string_view start, std::uint64_t size);
std::string withPackHeader(const std::string& body);

/// CRC-32, as in zip and PNG. `before` is the checksum of the bytes that came earlier.
std::uint32_t checksumOf(std::string_view bytes, std::uint32_t before = 0);

}  // namespace navbake
