#pragma once

#include <map>
#include <tuple>
#include <utility>

#include "bake/model/graph.h"
#include "formats/graph/bit_stream.h"

namespace navbake {

/// Writes or reads the values of a pack. A number is stored as its difference from a guess, in the last decimal place
/// of the XML. Guesses are whole numbers of that place, so every machine makes the same ones.
template <class Stream>
class ValueCoder {
 public:
  explicit ValueCoder(Stream& stream) : stream_(stream) {}

  /// Forgets the points seen so far.
  void beginSection(const Frame& frame) {
    scale_ = 1;
    for (int i = 0; i < frame.decimals(); ++i) scale_ *= 10;
    points_.clear();
    numbers_.clear();
  }

  [[nodiscard]] std::int64_t ticks(double value) const {
    const double scaled = value * scale_;
    return std::abs(scaled) < 0x1p50 ? std::llround(scaled) : 0;
  }

  /// Returns `holds`. Reading goes on for a while after a fault, so the caller must leave a harmless value.
  bool require(bool holds, [[maybe_unused]] const char* fault) {
    if constexpr (Stream::kReads) {
      if (!holds) stream_.fail(fault);
    }
    return holds || !Stream::kReads;
  }

  /// Gives the value back, as written or as read.
  bool flag(bool value) {
    std::uint64_t bit = value ? 1 : 0;
    stream_.bits(bit, 1);
    return bit != 0;
  }

  std::uint64_t whole(std::uint64_t value) {
    stream_.whole(value);
    return value;
  }

  template <class Number>
  void nearby(Number& value, std::int64_t guess) {
    const std::int64_t read = guess + signedWhole(static_cast<std::int64_t>(value) - guess);
    require(std::in_range<Number>(read), "a number is out of range");
    value = static_cast<Number>(read);
  }

  template <class Enum>
  void choice(Enum& value, Enum last) {
    const std::uint64_t read = whole(static_cast<std::uint64_t>(value));
    if (require(read <= static_cast<std::uint64_t>(last), "a type is unknown")) value = static_cast<Enum>(read);
  }

  /// All 64 bits, unless it is the usual value.
  void exact(double& value, double usual = 0) {
    if (flag(value == usual)) {
      value = usual;
      return;
    }
    auto bits = std::bit_cast<std::uint64_t>(value);
    stream_.bits(bits, 64);
    value = std::bit_cast<double>(bits);
    if (!require(std::isfinite(value), "a number is not finite")) value = usual;
  }

  void number(double& value, std::int64_t guess) {
    const auto valueOf = [&](std::int64_t count) { return static_cast<double>(count) / scale_; };
    if (flag(value == valueOf(guess))) {
      value = valueOf(guess);
      return;
    }
    // Sizes are whole millimetres, and a file that was edited by hand may have more places.
    const std::int64_t difference = ticks(value) - guess;
    const std::int64_t stride = flag(difference % 10 == 0) ? 10 : 1;
    const std::int64_t strides = signedWhole(valueOf(ticks(value)) == value ? difference / stride : 0);
    if (strides == 0) return exact(value);
    value = valueOf(guess + strides * stride);
  }

  void numberIfAny(std::optional<double>& value, std::optional<double> guess) {
    if (flag(value == guess)) {
      value = guess;
    } else if (flag(value.has_value())) {
      number(value.emplace(value.value_or(0)), ticks(guess.value_or(0)));
    }
  }

  void point(Vec3& value, Vec3 guess) {
    number(value.x, ticks(guess.x));
    number(value.y, ticks(guess.y));
    number(value.z, ticks(guess.z));
  }

  /// One that is likely to come again, and is then given by how far back it came.
  void sharedPoint(Vec3& value, Vec3 guess) {
    const auto known = Stream::kReads ? numbers_.end() : numbers_.find({value.x, value.y, value.z});
    const std::uint64_t back = whole(known == numbers_.end() ? 0 : points_.size() - known->second);
    if (!require(back <= points_.size(), "a corner is not there")) return;
    if (back > 0) {
      value = points_[points_.size() - static_cast<std::size_t>(back)];
      return;
    }
    point(value, guess);
    if (!Stream::kReads) numbers_[{value.x, value.y, value.z}] = points_.size();
    points_.push_back(value);
  }

  /// Its count, and code(item) for each. When reading it grows item by item, so a false count takes no memory.
  template <class Items, class Code>
  void list(Items& items, Code code) {
    const std::uint64_t count = whole(items.size());
    for (std::size_t i = 0; i < count && !stream_.hasFailed(); ++i) {
      if (Stream::kReads) items.resize(i + 1);
      code(items[i]);
    }
  }

  void text(std::string& value) {
    list(value, [&](char& letter) {
      std::uint64_t byte = static_cast<unsigned char>(letter);
      stream_.bits(byte, 8);
      letter = static_cast<char>(byte);
    });
  }

  void properties(Properties& values) {
    std::vector<std::pair<std::string, std::string>> pairs(values.begin(), values.end());
    list(pairs, [&](auto& pair) {
      text(pair.first);
      text(pair.second);
    });
    values = {pairs.begin(), pairs.end()};
  }

  /// Whether it has a value, and then code(value).
  template <class Value, class Code>
  void ifAny(std::optional<Value>& value, Code code) {
    if (flag(value.has_value())) code(value.emplace(value.value_or(Value{})));
  }

 private:
  std::int64_t signedWhole(std::int64_t value) {
    const std::uint64_t read = whole(static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value));
    if (!require(read < std::uint64_t{1} << 54U, "a number is too large")) return 0;
    const auto half = static_cast<std::int64_t>(read / 2);
    return read % 2 == 0 ? half : -half - 1;
  }

  Stream& stream_;
  double scale_ = 1;
  std::vector<Vec3> points_;
  std::map<std::tuple<double, double, double>, std::size_t> numbers_;
};

}  // namespace navbake
