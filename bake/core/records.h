// Millions of values, each kept in few bytes: only the fields that are set, and equal neighbours once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "bake/core/bytes.h"

namespace navbake {

/// Most numbers in a graph are round in binary or in decimal, or repeat one of the last three, as the coordinates of a
/// polygon do. Each is a byte that says which, and then only the bytes that are needed. No bit is lost.
class NumberCoder {
 public:
  void put(double value, std::string& out) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const auto kept = static_cast<unsigned>(8 - std::countr_zero(bits) / 8);
    const auto thousandths = static_cast<std::uint16_t>(value > 0 && value < 65 ? value * 1000 + 0.5 : 0);
    const auto ago = static_cast<unsigned>(std::ranges::find(recent_, bits) - recent_.begin());
    if (ago < recent_.size()) {
      append(kRepeat + ago, 0, 0, out);
    } else if (kept > 2 && thousandths / 1000.0 == value) {
      append(kThousandths, thousandths, 2, out);
    } else {
      append(kept, kept == 0 ? 0 : bits >> (64 - 8 * kept), kept, out);
    }
    remember(bits);
  }

  double take(ByteReader& in) {
    const auto form = in.take<std::uint8_t>();
    std::uint64_t bits = 0;
    if (form >= kRepeat) {
      bits = recent_.at(form - kRepeat);
    } else if (form == kThousandths) {
      bits = std::bit_cast<std::uint64_t>(in.take<std::uint16_t>() / 1000.0);
    } else {
      for (const char byte : in.takeBytes(form)) {
        bits = bits >> 8U | std::uint64_t{static_cast<unsigned char>(byte)} << 56U;
      }
    }
    remember(bits);
    return std::bit_cast<double>(bits);
  }

 private:
  static constexpr unsigned kThousandths = 9;  // lower forms count the high bytes that follow
  static constexpr unsigned kRepeat = 10;      // plus how long ago

  void remember(std::uint64_t bits) { recent_ = {bits, recent_[0], recent_[1]}; }

  static void append(unsigned form, std::uint64_t bits, std::size_t count, std::string& out) {
    std::array<char, 9> bytes{static_cast<char>(form)};
    std::memcpy(&bytes[1], &bits, sizeof bits);
    out.append(bytes.data(), 1 + count);
  }

  std::array<std::uint64_t, 3> recent_{};
};

/// Writes a constant field that is set, or reads any other. Numbers and points go through coder.number, and the rest
/// through coder.other.
template <class T, class Coder>
void codeField(T& field, Coder& coder) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, double>) {
    coder.number(field);
  } else if constexpr (std::is_same_v<Plain, Vec3>) {
    coder.number(field.x), coder.number(field.y), coder.number(field.z);
  } else if constexpr (std::is_same_v<Plain, std::optional<double>> || std::is_same_v<Plain, std::optional<Vec3>>) {
    if constexpr (!std::is_const_v<T>) field.emplace();
    codeField(*field, coder);  // NOLINT(bugprone-unchecked-optional-access): only fields that are set are coded
  } else if constexpr (std::is_same_v<Plain, std::vector<Vec3>>) {
    auto count = static_cast<double>(field.size());
    coder.number(count);
    if constexpr (!std::is_const_v<T>) field.resize(static_cast<std::size_t>(count));
    for (auto& point : field) codeField(point, coder);
  } else {
    coder.other(field);
  }
}

/// Gathers records. A record is a tuple of up to eight fields, as std::tie gives.
class RecordBlock {
 public:
  /// Returns its offset in the block.
  template <class... Values>
  std::uint32_t add(const std::tuple<Values...>& fields) {
    static_assert(sizeof...(Values) <= 8);
    record_.bytes.assign(1, '\0');
    Encoder encoder{record_};
    unsigned bit = 1;
    const auto putIfSet = [&]<class T>(const T& field) {
      if (field != T{}) {
        record_.bytes[0] = static_cast<char>(static_cast<unsigned char>(record_.bytes[0]) | bit);
        codeField(field, encoder);
      }
      bit *= 2;
    };
    std::apply([&](const auto&... field) { (putIfSet(field), ...); }, fields);
    std::uint32_t& recent = recent_[std::hash<std::string>()(record_.bytes) % recent_.size()];
    if (all_.bytes.empty() || recordIn(all_.bytes, recent) != record_.bytes) {
      recent = static_cast<std::uint32_t>(all_.bytes.size());
      const auto size = static_cast<std::uint32_t>(record_.bytes.size());
      all_.put(static_cast<std::uint8_t>(std::min(size, kLong)));
      if (size >= kLong) all_.put(size);
      all_.bytes += record_.bytes;
    }
    return recent;
  }

  static std::string_view recordIn(std::string_view block, std::uint32_t offset) {
    ByteReader in(block.substr(offset));
    const auto size = in.take<std::uint8_t>();
    return size < kLong ? in.takeBytes(size) : in.takeText();
  }

  /// Whether it should be handed over, since its offsets have only 32 bits.
  [[nodiscard]] bool isFull() const { return all_.bytes.size() > 1U << 24U; }

  std::string take() {
    recent_.fill(0);
    all_.bytes.shrink_to_fit();
    return std::exchange(all_.bytes, {});
  }

 private:
  static constexpr std::uint32_t kLong = 255;  // in place of a record's size, which then follows

  struct Encoder {
    ByteWriter& out;
    NumberCoder numbers;

    void number(double value) { numbers.put(value, out.bytes); }
    void other(const auto& value) { out.put(value); }
  };

  ByteWriter all_;
  ByteWriter record_;
  std::array<std::uint32_t, 1024> recent_{};  // offsets, by the hash of what is there
};

struct RecordId {
  std::uint32_t block = 0;
  std::uint32_t offset = 0;
};

/// Finished blocks, which any number of threads may read at once.
struct Records {
  std::vector<std::string> blocks;

  [[nodiscard]] std::string_view operator[](RecordId id) const {
    return RecordBlock::recordIn(blocks[id.block], id.offset);
  }

  /// Into a tuple of references like the one that was added.
  template <class... Values>
  void read(RecordId id, const std::tuple<Values&...>& fields) const {
    Decoder decoder{ByteReader((*this)[id])};
    unsigned set = decoder.in.take<std::uint8_t>();
    const auto readIfSet = [&]<class T>(T& field) {
      field = T{};
      if (set % 2 == 1) codeField(field, decoder);
      set /= 2;
    };
    std::apply([&](auto&... field) { (readIfSet(field), ...); }, fields);
  }

 private:
  struct Decoder {
    ByteReader in;
    NumberCoder numbers;

    void number(double& value) { value = numbers.take(in); }
    void other(auto& value) { in.read(value); }
  };
};

/// Adds records to the end of a list of blocks. They can be read once this is gone.
class RecordWriter {
 public:
  explicit RecordWriter(Records& records) : blocks_(records.blocks) { blocks_.emplace_back(); }
  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  ~RecordWriter() { blocks_.back() = block_.take(); }

  template <class... Values>
  RecordId add(const std::tuple<Values...>& fields) {
    if (block_.isFull()) beginBlock();
    return {static_cast<std::uint32_t>(blocks_.size() - 1), block_.add(fields)};
  }

  /// For records that will be done with at another time than those so far.
  void beginBlock() {
    blocks_.back() = block_.take();
    blocks_.emplace_back();
  }

 private:
  std::vector<std::string>& blocks_;
  RecordBlock block_;
};

}  // namespace navbake
