#include "bake/links/sieve.h"

#include <algorithm>

namespace navbake {

LinkSieve::LinkSieve(const Arena& arena, const Thinning& thinning)
    : thinning_(thinning),
      hops_(arena.surface.cells().size()),
      shut_(arena, hops_, Reach::Doors::kShut),
      open_(arena, hops_, Reach::Doors::kOpen) {}

void LinkSieve::keep(TestedLink found, std::size_t weakness) {
  hops_.add(found.hop);
  kept_.push_back({std::move(found.link), weakness});
}

bool LinkSieve::isServed(const Hop& hop) {
  // A door may be locked, so a way through one only stands in for a link that passes a door too.
  Reach& reach = hop.throughDoor ? open_ : shut_;
  reach.startAt(hop.from, hop.type);
  return reach.isWithin(hop.to, thinning_.detourAllowed(hop.length), hop.width);
}

void LinkSieve::dropRedundant() {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (kept_[i].weakness > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return std::pair(kept_[i].weakness, hops_[i].length); });
  for (const std::size_t i : order) {
    hops_[i].usable = false;
    hops_[i].usable = !isServed(hops_[i]);
  }
}

std::vector<TestedLink> LinkSieve::take() {
  std::vector<TestedLink> links;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (hops_[i].usable) links.push_back({std::move(kept_[i].link), hops_[i]});
  }
  kept_.clear();
  hops_.clear();
  return links;
}

}  // namespace navbake
