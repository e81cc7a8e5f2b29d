#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "bake/core/inline_vector.h"

namespace navbake {

/// Stands in for an InlineVector of which millions are kept. It has room for the usual `Few` items, and allocates just
/// enough for more.
template <class T, std::size_t Capacity, std::size_t Few>
class SpillingVector {
 public:
  static_assert(Few < Capacity && Capacity < 256);
  static constexpr std::size_t kCapacity = Capacity;

  SpillingVector() = default;
  SpillingVector(std::initializer_list<T> items) : SpillingVector(items.begin(), items.size()) {}
  SpillingVector(const InlineVector<T, Capacity>& items) : SpillingVector(items.begin(), items.size()) {}
  SpillingVector(const SpillingVector& other) : SpillingVector(other.begin(), other.size()) {}
  SpillingVector(SpillingVector&& other) noexcept : items_(other.items_), size_(std::exchange(other.size_, 0)) {}
  SpillingVector& operator=(SpillingVector other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~SpillingVector() {
    if (size_ > Few) std::allocator<T>().deallocate(items_.many, size_);
  }

  operator InlineVector<T, Capacity>() const {
    InlineVector<T, Capacity> items;
    for (const T& item : *this) items.push_back(item);
    return items;
  }

  void push_back(T item) {  // NOLINT(readability-identifier-naming): as in std::vector
    if (size_ < Few) {
      std::construct_at(&items_.few[size_++], item);
      return;
    }
    InlineVector<T, Capacity> items = *this;
    items.push_back(item);
    *this = items;
  }
  void clear() { *this = {}; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  const T& operator[](std::size_t i) const { return begin()[i]; }
  [[nodiscard]] const T& back() const { return begin()[size_ - 1]; }
  [[nodiscard]] const T* begin() const { return size_ > Few ? items_.many : items_.few.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }

 private:
  SpillingVector(const T* items, std::size_t count) : size_(static_cast<std::uint8_t>(count)) {
    if (count > Few) items_.many = std::allocator<T>().allocate(count);
    std::uninitialized_copy_n(items, count, count > Few ? items_.many : items_.few.data());
  }

  union {
    std::array<T, Few> few{};
    T* many;
  } items_;
  std::uint8_t size_ = 0;
};

}  // namespace navbake
