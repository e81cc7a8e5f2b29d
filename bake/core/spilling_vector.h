#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "bake/core/inline_vector.h"

namespace navbake {

/// Stands in for an InlineVector of which millions are kept. It has room for the usual `Few` items, and allocates for
/// more.
template <class T, std::size_t Capacity, std::size_t Few>
class SpillingVector {
 public:
  static constexpr std::size_t kCapacity = Capacity;

  SpillingVector() = default;
  SpillingVector(std::initializer_list<T> items) { assign(items); }
  SpillingVector(const InlineVector<T, Capacity>& items) { assign(items); }
  SpillingVector(const SpillingVector& other) { assign(other); }
  SpillingVector(SpillingVector&& other) noexcept { *this = std::move(other); }
  SpillingVector& operator=(const SpillingVector& other) {
    if (this != &other) assign(other);
    return *this;
  }
  SpillingVector& operator=(SpillingVector&& other) noexcept {
    many_ = std::move(other.many_);
    size_ = std::exchange(other.size_, 0);
    room_ = std::exchange(other.room_, Few);
    few_ = other.few_;
    return *this;
  }
  ~SpillingVector() = default;

  operator InlineVector<T, Capacity>() const {
    InlineVector<T, Capacity> items;
    for (const T& item : *this) items.push_back(item);
    return items;
  }

  void push_back(T item) {  // NOLINT(readability-identifier-naming): as in std::vector
    if (size_ == Capacity) throw std::length_error("a polygon has more corners than were allowed for");
    if (size_ == room_) {
      room_ = static_cast<std::uint16_t>(std::min<std::size_t>(Capacity, std::size_t{room_} + 2));
      auto more = std::make_unique<T[]>(room_);  // NOLINT(modernize-avoid-c-arrays)
      std::ranges::copy(*this, more.get());
      many_ = std::move(more);
    }
    begin()[size_++] = item;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](std::size_t i) { return begin()[i]; }
  const T& operator[](std::size_t i) const { return begin()[i]; }
  [[nodiscard]] const T& back() const { return begin()[size_ - 1]; }
  T* begin() { return many_ ? many_.get() : few_.data(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return many_ ? many_.get() : few_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }

 private:
  void assign(const auto& items) {
    clear();
    if (items.size() <= Few) {
      many_.reset();
      room_ = Few;
    }
    for (const T& item : items) push_back(item);
  }

  std::unique_ptr<T[]> many_;  // NOLINT(modernize-avoid-c-arrays)
  std::uint16_t size_ = 0;
  std::uint16_t room_ = Few;
  std::array<T, Few> few_{};
};

}  // namespace navbake
