#pragma once

#include <functional>

#include "bake/geometry/region.h"

namespace navbake {

/// The region with fewer corners. The outline moves only inward and by at most `tolerance`, no passage closes, and
/// sides for which `isFixed` holds stay exactly as they are.
Region simplifyInward(const Region& region, double tolerance, const std::function<bool(const Segment&)>& isFixed);

}  // namespace navbake
