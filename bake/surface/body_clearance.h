#pragma once

#include "bake/surface/sheets.h"

namespace navbake {

/// Where in `region`, a part of a sheet that is clear of all borders, the agent's capsule still touches something:
/// ground that rises by several steps within its radius, or a ceiling over the lower ground beside it.
Region whereBodyTouches(const Region& region, const Sheet& sheet, const Patchwork& patchwork, const Faces& faces,
                        const AgentProfile& agent);

}  // namespace navbake
