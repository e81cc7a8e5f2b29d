#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <stdexcept>

namespace navbake {

/// A vector of fixed capacity that never allocates, for the small polygons of inner loops.
template <class T, std::size_t Capacity>
class InlineVector {
 public:
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr std::size_t kCapacity = Capacity;

  // Most hold a few items of many, so only those in use are set or copied.
  InlineVector() {}  // NOLINT(modernize-use-equals-default): that would clear the items
  InlineVector(const InlineVector& other) { *this = other; }
  InlineVector& operator=(const InlineVector& other) {  // NOLINT(bugprone-unhandled-self-assignment): it is harmless
    size_ = other.size_;
    for (std::size_t i = 0; i < size_; ++i) std::construct_at(&items_[i], other.items_[i]);
    return *this;
  }
  ~InlineVector() = default;
  InlineVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  void push_back(const T& item) {  // NOLINT(readability-identifier-naming): as in std::vector
    if (size_ == Capacity) throw std::length_error("a polygon has more corners than were allowed for");
    std::construct_at(&items_[size_++], item);
  }
  void pop_back() { --size_; }  // NOLINT(readability-identifier-naming): as in std::vector
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](std::size_t i) { return items_[i]; }
  const T& operator[](std::size_t i) const { return items_[i]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }

 private:
  std::size_t size_ = 0;
  union {
    T items_[Capacity];  // NOLINT(modernize-avoid-c-arrays)
  };
};

}  // namespace navbake
