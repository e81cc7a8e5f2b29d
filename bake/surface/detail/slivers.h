// A finely turned column, cone or disc is thousands of slivers, each of which would cross many cells.
#pragma once

#include "bake/surface/detail/detail.h"

namespace navbake {

/// The triangles, with each run of long slivers that lie side by side replaced by one or two that are within
/// `tolerance` of them. There are no patches or lumps yet.
Detail bundleSlivers(const Sector& sector, std::span<const std::uint32_t> triangles, double leastLength,
                     double tolerance);

}  // namespace navbake
