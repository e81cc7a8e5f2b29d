#pragma once

#include <bit>
#include <string_view>

namespace navbake {

/// The number at a place in a binary file, which must begin within `bytes`. High bytes past their end are 0.
template <class Number>
Number littleEndianAt(std::string_view bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Number number{};
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number, offset);
  return number;
}

}  // namespace navbake
