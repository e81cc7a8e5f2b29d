#pragma once

#include <memory>
#include <utility>

namespace navbake {

/// An optional value that is kept on the heap, for data that few items of a long list have. It is copied and compared
/// by value.
template <class T>
class Indirect {
 public:
  Indirect() = default;
  Indirect(T value) : value_(std::make_unique<T>(std::move(value))) {}
  Indirect(const Indirect& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Indirect(Indirect&&) noexcept = default;
  Indirect& operator=(Indirect other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Indirect() = default;

  explicit operator bool() const { return value_ != nullptr; }
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  /// The value, which is made if there is none.
  T& edit() {
    if (!value_) value_ = std::make_unique<T>();
    return *value_;
  }

  friend bool operator==(const Indirect& a, const Indirect& b) { return a && b ? *a == *b : !a && !b; }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace navbake
