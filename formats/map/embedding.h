#pragma once

#include <cstdint>

namespace navbake {

enum class Embedding : std::uint8_t {
  kGraph,  ///< bare sections
  kMeta,   ///< sections in <meta plugin="navbake">, which Crystal Space's loader passes over
  kCel,    ///< that, and an addon in each sector for the Entity Layer
};

}  // namespace navbake
