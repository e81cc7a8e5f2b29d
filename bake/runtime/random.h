#pragma once

#include <cstdint>

namespace navbake {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every compiler.
class SeededRandom {
 public:
  explicit SeededRandom(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15U;
    std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
  }
  /// From 0 to count - 1. The count must be more than 0.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
  double between(double lo, double hi) { return lo + (hi - lo) * static_cast<double>(next() >> 11U) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace navbake
