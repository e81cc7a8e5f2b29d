// Millions of values, each kept in few bytes: only the fields that are set, and equal neighbours once.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "bake/core/bytes.h"

namespace navbake {

/// Gathers records. A record is a tuple of up to eight fields, as std::tie gives.
class RecordBlock {
 public:
  /// Returns its offset in the block.
  template <class... Values>
  std::uint32_t add(const std::tuple<Values...>& fields) {
    static_assert(sizeof...(Values) <= 8);
    record_.bytes.assign(1, '\0');
    unsigned bit = 1;
    const auto putIfSet = [&]<class T>(const T& field) {
      if (field != T{}) {
        record_.bytes[0] = static_cast<char>(static_cast<unsigned char>(record_.bytes[0]) | bit);
        record_.put(field);
      }
      bit *= 2;
    };
    std::apply([&](const auto&... field) { (putIfSet(field), ...); }, fields);
    std::uint32_t& recent = recent_[std::hash<std::string>()(record_.bytes) % recent_.size()];
    if (all_.bytes.empty() || ByteReader(std::string_view(all_.bytes).substr(recent)).takeText() != record_.bytes) {
      recent = static_cast<std::uint32_t>(all_.bytes.size());
      all_.put(record_.bytes);
    }
    return recent;
  }

  /// Whether it should be handed over, since its offsets have only 32 bits.
  [[nodiscard]] bool isFull() const { return all_.bytes.size() > 1U << 24U; }

  std::string take() {
    recent_.fill(0);
    all_.bytes.shrink_to_fit();
    return std::exchange(all_.bytes, {});
  }

 private:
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
    return ByteReader(std::string_view(blocks[id.block]).substr(id.offset)).takeText();
  }

  /// Into a tuple of references like the one that was added.
  template <class... Values>
  void read(RecordId id, const std::tuple<Values&...>& fields) const {
    ByteReader in((*this)[id]);
    unsigned set = in.take<std::uint8_t>();
    const auto readIfSet = [&]<class T>(T& field) {
      field = T{};
      if (set % 2 == 1) in.read(field);
      set /= 2;
    };
    std::apply([&](auto&... field) { (readIfSet(field), ...); }, fields);
  }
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
    if (block_.isFull()) {
      blocks_.back() = block_.take();
      blocks_.emplace_back();
    }
    return {static_cast<std::uint32_t>(blocks_.size() - 1), block_.add(fields)};
  }

 private:
  std::vector<std::string>& blocks_;
  RecordBlock block_;
};

}  // namespace navbake
