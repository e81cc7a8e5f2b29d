#include "bake/links/thinner.h"

#include <algorithm>
#include <map>
#include <set>

#include "bake/core/union_find.h"
#include "bake/links/sturdy.h"

namespace navbake {

void keepOnlySoleTightLeaps(std::vector<KeptLink>& links, const Arena& arena) {
  const auto isTight = [&](const KeptLink& each) {
    return each.hop.weakness > 0 && each.margin.value_or(kInfinity) < sturdyMargin(arena.agent);
  };
  std::vector<std::size_t> tight;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (isTight(links[i])) tight.push_back(i);
  }
  if (tight.empty()) return;
  // As in thinning, a way that a game may close, or an actor avoid, stands in for nothing.
  const std::vector<Cell>& cells = arena.surface.cells();
  const auto isOpen = [&](CellId cell) {
    const Zone& zone = arena.zones.of(cells[cell]);
    return zone.doors.empty() && zone.water == Water::kDry && !zone.low;
  };
  UnionFind places(cells.size());
  for (CellId cell = 0; cell < cells.size(); ++cell) {
    for (const Passage& passage : cells[cell].passages) {
      if ((isOpen(cell) && isOpen(passage.to)) || cells[cell].zone == cells[passage.to].zone) {
        places.join(cell, passage.to);
      }
    }
  }
  std::map<std::uint32_t, std::set<std::uint32_t>> ways;
  const auto addWay = [&](const Hop& hop) {
    if (hop.type && !hop.throughDoor) ways[places.find(hop.from.cell)].insert(places.find(hop.to.cell));
  };
  for (const KeptLink& each : links) {
    if (!isTight(each)) addWay(each.hop);
  }
  const auto hasOtherWay = [&](const Hop& hop) {
    constexpr std::size_t kMostPlaces = 500;
    const std::uint32_t goal = places.find(hop.to.cell);
    std::vector waiting{places.find(hop.from.cell)};
    std::set seen(waiting.begin(), waiting.end());
    for (std::size_t i = 0; i < waiting.size() && i < kMostPlaces && !seen.contains(goal); ++i) {
      const std::set<std::uint32_t>& next = ways[waiting[i]];
      if (next.contains(goal)) return true;
      if (next.size() > kMostPlaces) continue;
      std::ranges::copy_if(next, std::back_inserter(waiting),
                           [&](std::uint32_t place) { return seen.insert(place).second; });
    }
    return seen.contains(goal);
  };
  std::ranges::stable_sort(tight, {},
                           [&](std::size_t i) { return std::pair(-links[i].margin.value_or(0), links[i].hop.length); });
  for (const std::size_t i : tight) {
    links[i].hop.usable = !hasOtherWay(links[i].hop);
    if (links[i].hop.usable) addWay(links[i].hop);
  }
  std::erase_if(links, [](const KeptLink& each) { return !each.hop.usable; });
}

}  // namespace navbake
