#pragma once

#include "bake/links/scout.h"

namespace navbake {

/// A search for links from many origins, of which only the useful are kept.
struct LinkSearch {
  std::vector<Spot> origins;  ///< those whose links are best first
  /// Given the number of an origin. Called from any thread, and for the origins that a start reaches only.
  std::function<void(std::size_t, Scout&)> tryFrom;
  bool yields = true;  ///< its links are dropped again if later ones serve as well
};

struct GatheredLinks {
  std::vector<Link> links;
  std::vector<std::pair<Link, Fault>> refused;  ///< of those that were required
  std::vector<std::pair<Link, Fault>> missed;   ///< of those that were searched for, and that no other way replaces
  std::vector<bool> reached;                    ///< for each cell; all are without starts
};

/// Keeps each of the `required` links that passes the physical test, and then runs the searches in order. A link is
/// left out only when those that are kept give another way, so none that reachability needs is lost.
GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning);

}  // namespace navbake
