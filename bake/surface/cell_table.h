#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "bake/surface/surface.h"

namespace navbake {

/// A number for each of a few cells among many. It costs nothing to make or to clear, however large the surface is.
class CellTable {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  [[nodiscard]] std::uint32_t operator[](CellId cell) const {
    const Slot& slot = slots_[placeOf(cell)];
    return slot.era == era_ ? slot.value : kNone;
  }

  /// Returns the number that the cell had.
  std::uint32_t exchange(CellId cell, std::uint32_t value) {
    if (Slot& slot = slots_[placeOf(cell)]; slot.era == era_) return std::exchange(slot.value, value);
    if (4 * ++count_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
        if (slot.era == era_) slots_[placeOf(slot.cell)] = slot;
      }
    }
    slots_[placeOf(cell)] = {cell, value, era_};
    return kNone;
  }

  void clear() {
    count_ = 0;
    ++era_;
  }

 private:
  struct Slot {
    CellId cell = 0;
    std::uint32_t value = 0;
    std::uint64_t era = 0;  // a slot of an earlier one is free
  };

  [[nodiscard]] std::size_t placeOf(CellId cell) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = (cell * 0x9E3779B97F4A7C15U >> 32U) & mask;
    while (slots_[place].era == era_ && slots_[place].cell != cell) place = (place + 1) & mask;
    return place;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t count_ = 0;
  std::uint64_t era_ = 1;
};

}  // namespace navbake
