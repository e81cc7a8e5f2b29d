#pragma once

#include <functional>

#include "bake/collision/collision.h"
#include "bake/model/agent.h"
#include "bake/surface/body.h"
#include "bake/surface/ground.h"

namespace navbake {

/// Whether a steep piece belongs to something low, such as a bevelled kerb or a stone: straight uphill and straight
/// downhill from it there is walkable ground, and all between lies within one step.
bool canStepAcross(const Piece& piece, const AgentProfile& agent, const Collision& collision);

/// The parts of a steep piece's outline that isCrossable holds for. It is asked of strips about a metre wide that run
/// down the slope, since a long kerb may be blocked in one place and clear in the next.
std::vector<Convex> crossableParts(const Piece& piece, const std::function<bool(const Piece&)>& isCrossable);

}  // namespace navbake
