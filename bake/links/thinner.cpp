// A link is needless only if the other way serves every actor that the link would: one that is wider, one that avoids a
// type, and a game that closes an object. So the other way takes only searched links of the same type, which is why a
// ledge has both a drop and a jump down. It passes water or a low ceiling only if the link starts in one, and a door
// only if the link does. Widths are judged in eighths of the radius, up to twice the radius. Lengths are compared, and
// not costs.
#include "bake/links/thinner.h"

#include <algorithm>
#include <map>
#include <set>

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"
#include "bake/links/sturdy.h"

namespace navbake {

LinkThinner::LinkThinner(const Arena& arena, const Thinning& thinning, const Box2& area)
    : arena_(arena), thinning_(thinning), area_(area), reach_(arena, hops_, area) {}

void LinkThinner::keep(KeptLink found) {
  hops_.add(found.hop);
  links_.push_back(std::move(found));
}

bool LinkThinner::hasShortDetour(const Hop& hop, std::uint32_t without, Reach& reach) const {
  // A door may be locked, so a way through one only stands in for a link that passes a door too.
  reach.startAt(hop.from, {.type = hop.type, .opensDoors = hop.throughDoor, .without = without});
  return reach.isWithin(hop.to, thinning_.detourAllowed(hop.length), hop.width);
}

void LinkThinner::dropRedundant() {
  // Most links have no detour even by all the others, and that can be found on all cores.
  constexpr std::size_t kRun = 64;
  auto doubtful = concatenated(parallelMap((links_.size() + kRun - 1) / kRun, [&](std::size_t run) {
    Reach reach(arena_, hops_, area_);
    std::vector<std::uint32_t> found;
    for (auto i = static_cast<std::uint32_t>(run * kRun); i < std::min(links_.size(), (run + 1) * kRun); ++i) {
      if (hops_[i].weakness > 0 && hasShortDetour(hops_[i], i, reach)) found.push_back(i);
    }
    return found;
  }));
  std::ranges::stable_sort(doubtful, std::greater(),
                           [&](std::uint32_t i) { return std::pair(hops_[i].weakness, hops_[i].length); });
  for (const std::uint32_t i : doubtful) hops_[i].usable = !hasShortDetour(hops_[i], i, reach_);
}

std::vector<KeptLink> LinkThinner::take() && {
  for (std::size_t i = 0; i < links_.size(); ++i) links_[i].hop.usable = hops_[i].usable;
  std::erase_if(links_, [](const KeptLink& each) { return !each.hop.usable; });
  return std::move(links_);
}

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
