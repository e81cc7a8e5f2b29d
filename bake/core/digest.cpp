#include "bake/core/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>

namespace navbake {

std::string digitsOf(std::uint64_t high, std::uint64_t low) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint64_t half : {high, low}) {
    for (unsigned shift = 64; shift > 0; shift -= 4) text += kDigits[half >> (shift - 4) & 15U];
  }
  return text;
}

std::string digestOf(std::string_view bytes) {
  const auto [low, high] = XXH3_128bits(bytes.data(), bytes.size());
  return digitsOf(high, low);
}

std::uint64_t shortDigestOf(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace navbake
