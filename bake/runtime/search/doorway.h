#pragma once

#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

/// The ground round a door belongs to neither room. Where the actor may not pass the door both ways, a place on that
/// ground is moved to the nearer room. Any other place is returned as it is.
Place outOfDoorway(const QueryFilter& filter, const Place& place);

}  // namespace navbake::runtime
