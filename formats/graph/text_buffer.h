#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "bake/core/text.h"

namespace navbake {

/// Text that is mostly added to in tiny parts, for which std::string's calls would take as long as all the rest.
class TextBuffer {
 public:
  TextBuffer& operator+=(std::string_view text) {
    std::char_traits<char>::copy(roomFor(text.size()), text.data(), text.size());
    size_ += text.size();
    return *this;
  }

  TextBuffer& operator+=(char letter) { return *this += {&letter, 1}; }
  TextBuffer& append(std::string_view text) { return *this += text; }

  void appendNumber(double value, int decimals) {
    const char* end = writeNumber(roomFor(kLongestNumber), value, decimals);
    size_ = static_cast<std::size_t>(end - bytes_.data());
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view from(std::size_t start) const { return {bytes_.data() + start, size_ - start}; }
  /// The text, which is valid until more is added. The buffer is then empty.
  std::string_view take() { return {bytes_.data(), std::exchange(size_, 0)}; }

 private:
  char* roomFor(std::size_t count) {
    if (size_ + count > bytes_.size()) grow(count);
    return bytes_.data() + size_;
  }

  /// Not inlined, so that the rest is.
  [[gnu::noinline]] void grow(std::size_t count) { bytes_.resize(2 * (size_ + count) + 4096); }

  std::string bytes_;
  std::size_t size_ = 0;
};

}  // namespace navbake
