// A link is needless only if the other way serves every actor that the link would: one that is wider, one that avoids a
// type, and a game that closes an object. So the other way takes only searched links of the same type, which is why a
// ledge has both a drop and a jump down. It passes water or a low ceiling only if the link starts in one, and a door
// only if the link does. Widths are judged in eighths of the radius, up to twice the radius. Lengths are compared, and
// not costs.
#include "bake/links/thinner.h"

#include <algorithm>

#include "bake/core/parallel.h"

namespace navbake {

LinkThinner::LinkThinner(const Arena& arena, const Thinning& thinning, const Box2& area)
    : arena_(arena), thinning_(thinning), area_(area), reach_(arena, hops_, area) {}

void LinkThinner::keep(KeptLink found) {
  hops_.add(found.hop);
  links_.push_back(std::move(found));
}

bool LinkThinner::hasShortDetour(const Hop& hop, std::uint32_t without, Reach& reach) const {
  const double limit = thinning_.detourAllowed(hop.length);
  // A door may be locked, so a way through one only stands in for a link that passes a door too.
  reach.startAt(hop.from, {.type = hop.type, .opensDoors = hop.throughDoor, .without = without, .longest = limit});
  return reach.isWithin(hop.to, limit, hop.width);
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

}  // namespace navbake
