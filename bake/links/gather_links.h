#pragma once

#include "bake/links/scout.h"

namespace navbake {

/// A search for links from many origins, of which only the useful are kept.
struct LinkSearch {
  std::vector<Spot> origins;  ///< those whose links are best first
  /// Given the number of an origin. Called from any thread, and for the origins that a start reaches only.
  std::function<void(std::size_t, Scout&)> tryFrom;
  bool yields = true;  ///< its links are dropped again if later ones serve as well
  /// How far from its origin a link of its can lead, seen from above, in metres. A large level's links are cached only
  /// if this is short. tryFrom must then heed nothing further off, and no names, markers or edits.
  double reach = kInfinity;
  /// Of its links. An actor may avoid any other type, so only links of this one make Scout::wants say no.
  std::optional<EdgeType> type;
};

struct LinkFinds {
  std::vector<TestedLink> links;
  std::vector<std::pair<Link, Fault>> missed;
};

/// Gives links that are thinned already. It is asked again whenever more is reached.
using LinkSource = std::function<LinkFinds(const std::function<bool(CellId)>& isReached)>;

struct GatheredLinks {
  std::vector<Link> links;
  std::vector<std::pair<Link, Fault>> refused;  ///< of those that were required
  std::vector<std::pair<Link, Fault>> missed;   ///< of those that were searched for, and that no other way replaces
  std::vector<bool> reached;                    ///< for each cell; all are without starts
  std::vector<TestedLink> all;  ///< with a source, in place of `links`; it has those that no start reaches too
};

/// Keeps each of the `required` links that passes the physical test, and then runs the searches in order. A link is
/// left out only when walking and the searched links of its own type give another way that is as wide. So no route is
/// lost to an actor that is wider or avoids a type, or when a named link is closed.
GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning);
/// With the links of a source, which come before those of the searches.
GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning, const LinkSource& source);

}  // namespace navbake
