// Working memory that a search keeps from one query to the next.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace navbake::runtime {

/// Numbers by priority, least first. Ties go to the lesser number.
class OpenList {
 public:
  void clear() { heap_.clear(); }
  [[nodiscard]] bool empty() const { return heap_.empty(); }

  /// Floats of zero or more are in the order of their bits, so one comparison settles the cost and the tie.
  void push(double cost, std::uint32_t item) {
    pushRanked(std::bit_cast<std::uint32_t>(static_cast<float>(std::min(cost, 1e38))), item);
  }
  void pushRanked(std::uint32_t rank, std::uint32_t item) {
    heap_.push_back(0);
    siftUp(heap_.size() - 1, std::uint64_t{rank} << 32U | item);
  }

  [[nodiscard]] double leastCost() const { return std::bit_cast<float>(static_cast<std::uint32_t>(heap_[0] >> 32U)); }

  std::uint32_t pop() {
    const auto item = static_cast<std::uint32_t>(heap_[0]);
    const std::size_t size = heap_.size() - 1;
    // The hole sinks to the bottom with no branch to mispredict, and the last entry rises from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += heap_[child + 1] < heap_[child] ? 1U : 0U;
      if (child == size) break;
      heap_[hole] = heap_[child];
      hole = child;
    }
    siftUp(hole, heap_[size]);
    heap_.pop_back();
    return item;
  }

 private:
  void siftUp(std::size_t hole, std::uint64_t entry) {
    for (; hole > 0 && heap_[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
  }

  std::vector<std::uint64_t> heap_;
};

/// An array that goes back to its default values at no cost. A label's memory is not touched until it is used.
template <class Label>
class Labels {
 public:
  void reset(std::size_t size) {
    if (++round_ == 0) {
      rounds_.clear();
      round_ = 1;
    }
    if (rounds_.size() < size) rounds_.resize(size);
    if (slots_.size() < size) slots_ = std::vector<Slot>(size + size / 8);
  }

  Label& operator[](std::size_t i) {
    if (std::exchange(rounds_[i], round_) != round_) std::construct_at(&slots_[i].label);
    return slots_[i].label;
  }
  [[nodiscard]] Label get(std::size_t i) const { return rounds_[i] == round_ ? slots_[i].label : Label{}; }

 private:
  union Slot {
    Slot() {}  // NOLINT(modernize-use-equals-default): that would fill it
    Label label;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint8_t> rounds_;  // in which each was last used; all are cleared every 255
  std::uint8_t round_ = 0;
};

}  // namespace navbake::runtime
