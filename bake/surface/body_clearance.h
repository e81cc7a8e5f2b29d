#pragma once

#include "bake/surface/layers.h"

namespace navbake {

/// Where in `region`, a part of a layer that is clear of all borders, the agent's capsule still touches something:
/// ground that rises by several steps within its radius, or a ceiling over the lower ground beside it.
Region whereBodyTouches(const Region& region, const Layer& layer, const GroundMesh& groundMesh, const Faces& faces,
                        const AgentProfile& agent);

}  // namespace navbake
