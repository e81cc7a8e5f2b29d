#pragma once

#include <vector>

#include "bake/collision/collision.h"
#include "bake/model/agent.h"
#include "bake/surface/faces.h"
#include "bake/surface/ground.h"

namespace navbake {

/// What is left of the upward faces over `area` after cutting away whatever lacks headroom, lies under other ground,
/// lies inside a solid, or is too steep to cross. No two pieces of one floor overlap.
std::vector<Piece> findOpenGround(const Faces& faces, const Box2& area, const AgentProfile& agent,
                                  const Collision& collision);

}  // namespace navbake
