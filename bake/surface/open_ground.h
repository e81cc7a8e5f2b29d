#pragma once

#include <vector>

#include "bake/collision/collision.h"
#include "bake/model/agent.h"
#include "bake/surface/faces.h"
#include "bake/surface/ground.h"

namespace navbake {

/// What was asked of the whole sector's collision, whose rays go past the faces at hand, with the answers.
struct SolidQueries {
  std::vector<std::pair<Vec3, bool>> inside;      ///< whether a point is in a solid
  std::vector<std::pair<Piece, bool>> crossable;  ///< whether a steep piece can be stepped across
  std::vector<std::pair<Vec3, bool>> farInside;   ///< as `inside`, where the rays went beyond solidQueryReach

  [[nodiscard]] bool giveSameAnswers(const AgentProfile& agent, const Collision& collision) const;
};

/// How far aside the rays of most queries go, in metres.
double solidQueryReach(const AgentProfile& agent, const Collision& collision);

/// What is left of the upward faces over `area` after cutting away whatever lacks headroom, lies under other ground,
/// lies inside a solid, or is too steep to cross. No two pieces of one floor overlap.
std::vector<Piece> findOpenGround(const Faces& faces, const Box2& area, const AgentProfile& agent,
                                  const Collision& collision, SolidQueries* queries = nullptr);

}  // namespace navbake
