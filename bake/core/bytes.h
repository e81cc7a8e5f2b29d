// Values as little-endian bytes with no padding, for caches, hashes and the tiles of a pack.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "bake/core/indirect.h"
#include "bake/core/transform.h"

namespace navbake {

static_assert(std::endian::native == std::endian::little);

/// Types with no padding, whose bytes would be arbitrary.
template <class T>
concept Unpadded = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3> ||
                   std::is_same_v<T, Box2> || std::is_same_v<T, Box3> || std::is_same_v<T, Transform>;

/// Any other struct needs a specialisation of this, with a function `of` that ties its fields. NAVBAKE_FIELDS makes
/// one, which fails to compile once the struct has another number of them.
template <class T>
struct Fields;

#define NAVBAKE_FIELDS(Type, ...)   \
  template <>                       \
  struct Fields<Type> {             \
    static auto of(auto& value) {   \
      auto& [__VA_ARGS__] = value;  \
      return std::tie(__VA_ARGS__); \
    }                               \
  }

template <class First, class Second>
struct Fields<std::pair<First, Second>> {
  static auto of(auto& pair) { return std::tie(pair.first, pair.second); }
};

class ByteWriter {
 public:
  template <class... Values>
  void put(const Values&... values) {
    (putOne(values), ...);
  }

  std::string bytes;

 private:
  template <class T>
  void putOne(const T& value) {
    if constexpr (Unpadded<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::contiguous_range<T> &&
                         requires { requires Unpadded<std::ranges::range_value_t<T>>; }) {
      putOne(static_cast<std::uint32_t>(std::ranges::size(value)));
      bytes.append(reinterpret_cast<const char*>(std::ranges::data(value)),
                   std::ranges::size(value) * sizeof(std::ranges::range_value_t<T>));
    } else if constexpr (std::ranges::sized_range<T>) {
      putOne(static_cast<std::uint32_t>(std::ranges::size(value)));
      for (const auto& item : value) putOne(item);
    } else if constexpr (requires { *value; }) {
      putOne(static_cast<bool>(value));
      if (value) putOne(*value);
    } else {
      std::apply([this](const auto&... fields) { this->put(fields...); }, Fields<std::remove_const_t<T>>::of(value));
    }
  }
};

/// Past the end of its bytes it gives zeros and empty lists, so ask `isCutShort` or `requireWhole` afterwards.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  /// Into values that are as they were made.
  template <class... Values>
  void read(Values&... values) {
    (readOne(values), ...);
  }
  template <class T>
  T take() {
    T value{};
    readOne(value);
    return value;
  }
  /// A string, without copying it.
  std::string_view takeText() { return takeBytes(take<std::uint32_t>()); }

  std::string_view takeBytes(std::size_t count) {
    if (!hasLeft(count)) return {};
    const std::string_view first = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return first;
  }
  [[nodiscard]] bool isCutShort() const { return cutShort_; }
  /// Throws std::length_error if it is cut short. Only the baker has this.
  void requireWhole() const;

 private:
  bool hasLeft(std::size_t count) {
    if (count <= rest_.size()) return true;
    cutShort_ = true;
    rest_ = {};
    return false;
  }
  void copyTo(void* place, std::size_t count) {
    if (count > 0 && hasLeft(count)) std::memcpy(place, takeBytes(count).data(), count);
  }
  std::size_t takeCount() {
    const auto count = take<std::uint32_t>();
    return hasLeft(count) ? count : 0;
  }

  template <class T>
  void readOne(T& value) {
    if constexpr (Unpadded<T>) {
      copyTo(&value, sizeof value);
    } else if constexpr (requires { T::kCapacity; }) {
      for (std::size_t left = takeCount(); left > 0; --left) value.push_back(take<std::ranges::range_value_t<T>>());
    } else {
      std::apply([this](auto&... fields) { this->read(fields...); }, Fields<T>::of(value));
    }
  }
  void readOne(bool& value) { value = take<std::uint8_t>() != 0; }
  void readOne(std::string& text) { text = takeText(); }
  template <class T>
  void readOne(std::vector<T>& items) {
    items.resize(takeCount());
    if constexpr (Unpadded<T>) {
      copyTo(items.data(), items.size() * sizeof(T));
    } else {
      for (T& item : items) readOne(item);
    }
  }
  template <class Key, class Value>
  void readOne(std::map<Key, Value>& items) {
    for (std::size_t left = takeCount(); left > 0; --left) items.insert(take<std::pair<Key, Value>>());
  }
  template <class T>
  void readOne(std::optional<T>& value) {
    if (take<bool>()) readOne(value.emplace());
  }
  template <class T>
  void readOne(Indirect<T>& value) {
    if (take<bool>()) readOne(value.edit());
  }

  std::string_view rest_;
  bool cutShort_ = false;
};

/// The one value that some bytes hold. Throws std::length_error if they end too soon.
template <class T>
T valueIn(std::string_view bytes) {
  ByteReader reader(bytes);
  T value = reader.take<T>();
  reader.requireWhole();
  return value;
}

template <class... Values>
std::string bytesOf(const Values&... values) {
  ByteWriter out;
  out.put(values...);
  return std::move(out.bytes);
}

}  // namespace navbake
