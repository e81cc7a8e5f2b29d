// Small containers that keep the runtime's arrays flat.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "bake/core/box_tree.h"

namespace navbake::runtime {

inline constexpr std::uint32_t kNone = ~0U;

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

/// Finds items that lie near each other in their order, such as the borders along a wall. Its leaves are runs of them,
/// so it takes an eighth of a BoxTree's memory.
class RunTree {
 public:
  RunTree() = default;
  template <class Items, class BoxOf>
  RunTree(const Items& items, BoxOf boxOf) : count_(items.size()) {
    std::vector<Box3> boxes((count_ + kRun - 1) / kRun);
    for (std::size_t i = 0; i < count_; ++i) boxes[i / kRun].addBox(boxOf(items[i]));
    tree_ = BoxTree(boxes);
  }

  /// Calls visit(index) for at least the items that touch a box.
  template <class Visit>
  void forEachNear(const Box3& box, Visit visit) const {
    tree_.forEach(box, [&](std::uint32_t run) {
      for (std::uint32_t i = run * kRun; i < (run + 1) * kRun && i < count_; ++i) visit(i);
    });
  }

 private:
  static constexpr std::uint32_t kRun = 8;
  std::size_t count_ = 0;
  BoxTree tree_;
};

/// Numbered lists of numbers, which can change. A number is in one list at most.
class Chains {
 public:
  struct Iterator {
    const Chains* chains = nullptr;
    std::uint32_t item = kNone;

    std::uint32_t operator*() const { return item; }
    void operator++() { item = chains->nexts_[item]; }
    bool operator!=(const Iterator& other) const { return item != other.item; }
    [[nodiscard]] Iterator begin() const { return *this; }
    [[nodiscard]] Iterator end() const { return {chains}; }
    [[nodiscard]] bool empty() const { return item == kNone; }
  };

  /// The latest to be added comes first.
  Iterator operator[](std::size_t list) const { return {this, list < firsts_.size() ? firsts_[list] : kNone}; }

  void add(std::size_t list, std::uint32_t item) {
    if (list >= firsts_.size()) firsts_.resize(list + 1, kNone);
    if (item >= nexts_.size()) nexts_.resize(item + 1);
    nexts_[item] = std::exchange(firsts_[list], item);
  }
  void clear(std::size_t list) {
    if (list < firsts_.size()) firsts_[list] = kNone;
  }
  /// Asks once of each item.
  template <class Goes>
  void removeIf(std::size_t list, Goes goes) {
    if (list >= firsts_.size()) return;
    for (std::uint32_t* link = &firsts_[list]; *link != kNone;) {
      if (goes(*link)) {
        *link = nexts_[*link];
      } else {
        link = &nexts_[*link];
      }
    }
  }

 private:
  std::vector<std::uint32_t> firsts_;
  std::vector<std::uint32_t> nexts_;
};

/// Hands out runs of the places in an array, and takes them back.
class Runs {
 public:
  /// The array must have this size.
  [[nodiscard]] std::uint32_t end() const { return end_; }

  std::uint32_t take(std::uint32_t count) {
    const auto run = std::ranges::find_if(free_, [&](const Run& free) { return free.count >= count; });
    if (run == free_.end()) return std::exchange(end_, end_ + count);
    const std::uint32_t first = std::exchange(run->first, run->first + count);
    run->count -= count;
    if (run->count == 0) free_.erase(run);
    return first;
  }

  void giveBack(std::uint32_t first, std::uint32_t count) {
    if (count == 0) return;
    auto run = free_.insert(std::ranges::lower_bound(free_, first, {}, &Run::first), {first, count});
    if (run + 1 != free_.end() && first + count == (run + 1)->first) {
      run->count += (run + 1)->count;
      free_.erase(run + 1);
    }
    if (run != free_.begin() && (run - 1)->first + (run - 1)->count == first) {
      (run - 1)->count += run->count;
      free_.erase(run);
    }
    if (free_.back().first + free_.back().count < end_) return;
    end_ = free_.back().first;
    free_.pop_back();
  }

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::vector<Run> free_;  // in order, and none touches another or the end
  std::uint32_t end_ = 0;
};

/// Items that lie elsewhere, by their ids. One that is not loaded reads as a default item.
template <class Item>
class ById {
 public:
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool has(std::size_t id) const { return id < items_.size() && items_[id] != &kAbsent; }
  const Item& operator[](std::size_t id) const { return *items_[id]; }
  /// It must be loaded.
  // NOLINTNEXTLINE(*-const-cast): `set` took it as mutable
  Item& edit(std::size_t id) { return const_cast<Item&>(*items_[id]); }

  void resize(std::size_t count) { items_.resize(count, &kAbsent); }
  void set(std::size_t id, Item& item) { items_[id] = &item; }
  void unset(std::size_t id) { items_[id] = &kAbsent; }

 private:
  static constexpr Item kAbsent{};

  std::vector<const Item*> items_;
};

}  // namespace navbake::runtime
