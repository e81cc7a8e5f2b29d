#pragma once

#include "bake/links/brinks.h"
#include "bake/links/gather_links.h"
#include "bake/pipeline/tiled/tiling.h"

namespace navbake {

/// As brinksOf, with the best first within each tile.
std::vector<Brink> brinksByTile(const Tiling& tiling, double spacing);

/// As gatherLinks. Searches of short reach are run and thinned for each tile apart, so links of two tiles may serve
/// alike. A tile that no start reaches is skipped.
GatheredLinks gatherLinksByTile(const Tiling& tiling, std::vector<Link> required, std::vector<LinkSearch> searches,
                                std::span<const Spot> starts, const Thinning& thinning);

}  // namespace navbake
