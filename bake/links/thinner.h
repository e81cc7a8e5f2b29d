#pragma once

#include "bake/links/kept_link.h"
#include "bake/links/scout.h"

namespace navbake {

/// Holds the links that are kept so far, and tells whether they make another needless.
class LinkThinner {
 public:
  /// It knows only the ways within `area`.
  LinkThinner(const Arena& arena, const Thinning& thinning, const Box2& area = kEverywhere);

  [[nodiscard]] const Box2& area() const { return area_; }

  [[nodiscard]] const HopTable& hops() const { return hops_; }
  void keep(KeptLink found);
  /// Whether walking and the kept links of its type lead between the ends of a hop, with as much room.
  bool hasShortDetour(const Hop& hop) { return hasShortDetour(hop, HopTable::kNone, reach_); }
  /// Drops each link that yields and has a short detour, the weakest first.
  void dropRedundant();
  /// Hands over the links that are not dropped.
  std::vector<KeptLink> take() &&;

 private:
  bool hasShortDetour(const Hop& hop, std::uint32_t without, Reach& reach) const;

  const Arena& arena_;
  const Thinning& thinning_;
  Box2 area_;
  HopTable hops_;
  std::vector<KeptLink> links_;  // one for each hop
  Reach reach_;
};

/// Takes out each leap that is not sturdy, unless nothing else leads to where it does.
void keepOnlySoleTightLeaps(std::vector<KeptLink>& links, const Arena& arena);

}  // namespace navbake
