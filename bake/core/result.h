#pragma once

#include <optional>
#include <string>
#include <utility>

namespace navbake {

/// Why something could not be done. The message names the place and the cause.
struct Failure {
  std::string message;
};

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Failure failure) : error_(std::move(failure.message)) {}

  explicit operator bool() const { return value_.has_value(); }
  /// Empty if there is a value.
  [[nodiscard]] const std::string& error() const { return error_; }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller checks, as with std::optional
  T& operator*() & { return *value_; }
  T operator*() && { return std::move(*value_); }
  const T& operator*() const& { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)

 private:
  std::optional<T> value_;
  std::string error_;
};

}  // namespace navbake
