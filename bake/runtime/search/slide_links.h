#pragma once

#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

/// Moves each link that has a width along its ledge, to where the path meets it. The points are in the working frame.
void slideLinks(const QueryFilter& filter, Path& path);

}  // namespace navbake::runtime
