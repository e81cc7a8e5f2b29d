#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <type_traits>
#include <vector>

namespace navbake {

/// 0, 1 and so on.
inline std::vector<std::uint32_t> numbersBelow(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

/// What a function or a member gives for each item, in order.
template <class Items, class Of>
auto listOf(const Items& items, const Of& of) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<const Of&, decltype(*std::begin(items))>>> list;
  list.reserve(std::size(items));
  for (const auto& item : items) list.push_back(std::invoke(of, item));
  return list;
}

/// Moves the items of `more` to the end of `items`.
template <class T>
void append(std::vector<T>& items, std::vector<T> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

/// Of one list in each of the parts.
template <class Parts, class ListOf>
std::size_t totalSize(const Parts& parts, ListOf listOf) {
  std::size_t total = 0;
  for (const auto& part : parts) total += std::invoke(listOf, part).size();
  return total;
}

/// The items of all the lists, in order.
template <class T>
std::vector<T> concatenated(std::vector<std::vector<T>> lists) {
  std::vector<T> all;
  all.reserve(totalSize(lists, std::identity()));
  for (auto& list : lists) append(all, std::move(list));
  return all;
}

/// Sorts a vector, and drops the repeats.
template <class List>
void sortUnique(List& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace navbake
