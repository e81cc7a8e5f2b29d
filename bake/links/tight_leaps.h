#pragma once

#include "bake/links/kept_link.h"

namespace navbake {

/// Takes out each leap that is not sturdy, unless nothing else leads to where it does.
void keepOnlySoleTightLeaps(std::vector<KeptLink>& links, const Arena& arena);

}  // namespace navbake
