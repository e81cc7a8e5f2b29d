// Runs the searches for links, outward from the starts, and thins what they find.
#pragma once

#include "bake/links/brinks.h"
#include "bake/links/kept_link.h"
#include "bake/links/link_search.h"
#include "bake/pipeline/tiling.h"

namespace navbake {

/// The brinks of all tiles, with the best first within each.
std::vector<Brink> brinksOf(const Arena& arena, const Tiling& tiling, double spacing);

struct LinkJob {
  const Arena& arena;
  const Tiling& tiling;
  std::span<const Brink> brinks;
  std::span<const LinkSearch> searches;
  const Thinning& thinning;
};

struct GatheredLinks {
  std::vector<PackedLink> links;                ///< in the order of their ends' positions
  std::vector<std::pair<Link, Fault>> refused;  ///< of those that were required
  std::vector<std::pair<Link, Fault>> missed;   ///< of those that were searched for, and that no other way replaces
};

/// Keeps each of the `required` links that passes the physical test, and runs the searches from the ground that the
/// starts reach, or from all if there are none. A link is left out only when walking and the searched links of its own
/// type give another way that is as wide. So no route is lost to an actor that is wider or avoids a type, or when a
/// named link is closed.
GatheredLinks gatherLinks(const LinkJob& job, std::vector<Link> required, std::span<const Spot> starts);

/// Only searches the tiles that the tiling wants, so that its store holds their links.
void storeLinks(const LinkJob& job);

}  // namespace navbake
