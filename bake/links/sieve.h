#pragma once

#include "bake/links/scout.h"

namespace navbake {

/// The links that are kept so far, and whether they make another needless.
class LinkSieve {
 public:
  LinkSieve(const Arena& arena, const Thinning& thinning);

  [[nodiscard]] const HopTable& hops() const { return hops_; }

  /// The higher its `weakness`, the sooner dropRedundant drops it; 0 for never.
  void keep(TestedLink found, std::size_t weakness);
  bool isServed(const Hop& hop);
  void dropRedundant();
  /// Hands over those that are not dropped, and forgets all.
  std::vector<TestedLink> take();

 private:
  struct Kept {
    Link link;
    std::size_t weakness = 0;
  };

  const Thinning& thinning_;
  HopTable hops_;  // one for each of kept_
  std::vector<Kept> kept_;
  Reach shut_;
  Reach open_;
};

}  // namespace navbake
