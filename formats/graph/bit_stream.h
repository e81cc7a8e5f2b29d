// Two classes with one interface, so that a single description of a format both writes and reads it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace navbake {

/// Fills each byte from its lowest bit.
class BitWriter {
 public:
  static constexpr bool kReads = false;

  void bits(std::uint64_t& value, unsigned count) {
    for (unsigned i = 0; i < count; ++i, ++used_) {
      if (used_ % 8 == 0) bytes_ += '\0';
      bytes_.back() = static_cast<char>(static_cast<unsigned char>(bytes_.back()) | ((value >> i) & 1U) << (used_ % 8));
    }
  }

  /// Elias's delta code of value + 1, so that 0 takes one bit. The value must be under 2^62.
  void whole(std::uint64_t& value) {
    std::uint64_t rest = value + 1;
    auto width = static_cast<std::uint64_t>(std::bit_width(rest));
    const auto zeros = static_cast<unsigned>(std::bit_width(width) - 1);
    std::uint64_t lead = std::uint64_t{1} << zeros;
    bits(lead, zeros + 1);
    bits(width, zeros);
    bits(rest, static_cast<unsigned>(width - 1));
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] static bool hasFailed() { return false; }

 private:
  std::string bytes_;
  std::uint64_t used_ = 0;
};

/// Keeps its first fault, with the byte's number, and gives zeros from then on.
class BitReader {
 public:
  static constexpr bool kReads = true;

  BitReader(std::string_view bytes, std::size_t first) : bytes_(bytes), used_(8 * first) {}

  void bits(std::uint64_t& value, unsigned count) {
    if (used_ + count > 8 * bytes_.size()) fail("it ends too soon");
    value = 0;
    if (hasFailed()) return;
    for (unsigned i = 0; i < count; ++i, ++used_) {
      value |=
          (std::uint64_t{static_cast<unsigned char>(bytes_[static_cast<std::size_t>(used_ / 8)])} >> (used_ % 8) & 1U)
          << i;
    }
  }

  void whole(std::uint64_t& value) {
    unsigned zeros = 0;
    for (bits(value, 1); value == 0; bits(value, 1)) {
      if (++zeros <= 5) continue;
      fail("a number is too large");
      return;
    }
    bits(value, zeros);
    const auto rest = static_cast<unsigned>((value | std::uint64_t{1} << zeros) - 1);
    bits(value, rest);
    value = (value | std::uint64_t{1} << rest) - 1;
  }

  void fail(const std::string& cause) {
    if (!hasFailed()) fault_ = "the pack is damaged at byte " + std::to_string(used_ / 8) + ": " + cause;
  }
  [[nodiscard]] bool hasFailed() const { return !fault_.empty(); }
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  std::string_view bytes_;
  std::string fault_;
  std::uint64_t used_;
};

}  // namespace navbake
