#pragma once

#include "bake/surface/sheets.h"

namespace navbake {

/// Where on a sheet the agent's capsule touches something although its centre is clear of all borders: ground that
/// rises by several steps within its radius, and ceilings over the lower ground beside it.
Region whereBodyTouches(const Sheet& sheet, const Patchwork& patchwork, const Faces& faces, const AgentProfile& agent);

}  // namespace navbake
