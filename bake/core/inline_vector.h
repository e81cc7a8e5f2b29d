#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>

namespace navbake {

/// A vector of fixed capacity that never allocates, for the small polygons of inner loops.
template <class T, std::size_t Capacity>
class InlineVector {
 public:
  static constexpr std::size_t kCapacity = Capacity;

  InlineVector() = default;
  InlineVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  void push_back(const T& item) {  // NOLINT(readability-identifier-naming): as in std::vector
    if (size_ == Capacity) throw std::length_error("a polygon has more corners than were allowed for");
    items_[size_++] = item;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](std::size_t i) { return items_[i]; }
  const T& operator[](std::size_t i) const { return items_[i]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<T, Capacity> items_{};
};

}  // namespace navbake
