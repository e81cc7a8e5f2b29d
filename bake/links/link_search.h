#pragma once

#include <functional>

#include "bake/links/scout.h"

namespace navbake {

/// A search for links from many origins, of which only the useful are kept.
struct LinkSearch {
  std::vector<Spot> origins;  ///< those whose links are best come first
  /// Tries the origin with this number. It is called from any thread, and not for every origin that no start reaches.
  std::function<void(std::size_t, Scout&)> tryFrom;
  bool yields = true;  ///< its links are dropped again if later ones serve as well
  /// How far from its origin a link can lead, seen from above, in metres. The search goes by tiles, and is cached, only
  /// if this is short. tryFrom must then heed nothing further off, and no names, markers or edits.
  double reach = kInfinity;
  /// The type of its links. An actor may avoid any other type, so only links of this one make Scout::wants say no.
  std::optional<EdgeType> type;
  bool fromBrinks = false;  ///< its origins are the brinks, and `origins` stays empty
};

}  // namespace navbake
