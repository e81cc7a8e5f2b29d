#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace navbake::runtime {

/// Numbered lists, all in one array.
template <class Item>
class Groups {
 public:
  Groups() = default;
  /// Each member is a group's number and an item. A group keeps the order of its items.
  Groups(std::size_t count, const std::vector<std::pair<std::uint32_t, Item>>& members)
      : firsts_(count + 2), items_(members.size()) {
    for (const auto& member : members) ++firsts_[member.first + 2];
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    for (const auto& [group, item] : members) items_[firsts_[group + 1]++] = item;
  }

  std::span<const Item> operator[](std::size_t group) const {
    return {items_.data() + firsts_[group], items_.data() + firsts_[group + 1]};
  }

 private:
  std::vector<std::uint32_t> firsts_;
  std::vector<Item> items_;
};

}  // namespace navbake::runtime
