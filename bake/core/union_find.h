#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace navbake {

/// Disjoint sets of the numbers below a count. A set is named by its least member, whatever the order of joining.
class UnionFind {
 public:
  explicit UnionFind(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0U); }

  /// Adds the next number, in a set of its own.
  void add() { parent_.push_back(static_cast<std::uint32_t>(parent_.size())); }

  std::uint32_t find(std::uint32_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  /// Returns false if the two were in one set already.
  bool join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

  /// Every set with its members in order, in the order of their names.
  std::vector<std::vector<std::uint32_t>> sets() {
    std::vector<std::vector<std::uint32_t>> result;
    std::vector<std::size_t> slot(parent_.size());
    for (std::uint32_t item = 0; item < parent_.size(); ++item) {
      if (find(item) == item) {
        slot[item] = result.size();
        result.emplace_back();
      }
      result[slot[find(item)]].push_back(item);
    }
    return result;
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace navbake
