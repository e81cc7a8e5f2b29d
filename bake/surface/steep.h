#pragma once

#include "bake/collision/collision.h"
#include "bake/model/agent.h"
#include "bake/surface/ground.h"

namespace navbake {

/// The least upward part of the unit normal of a face that the agent walks on.
double leastWalkableUpward(const AgentProfile& agent);

/// Whether a steep piece belongs to something low, such as a bevelled kerb or a stone: straight uphill and straight
/// downhill from it there is walkable ground, and all between lies within one step.
bool canStepAcross(const Piece& piece, const AgentProfile& agent, const Collision& collision);

}  // namespace navbake
