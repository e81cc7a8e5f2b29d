#pragma once

#include "bake/collision/collision.h"
#include "bake/model/agent.h"

namespace navbake {

/// The least upward part of the unit normal of a face that the agent walks on.
inline double leastWalkableUpward(const AgentProfile& agent) {
  constexpr double kAngleSlack = 0.02;  // degrees: covers a file's rounding
  return std::cos(radians(agent.slope + kAngleSlack));
}

/// The capsule that must touch nothing while the agent is on the ground: the agent less its lowest step.
struct Body {
  double radius = 0;
  double bottom = 0;  ///< above the feet
  double top = 0;

  /// The bottom is lifted further if the agent's own steepest slope would touch it, and a squat agent's capsule is
  /// narrowed to fit its height. Walls and ledges are still kept at the full radius.
  static Body of(const AgentProfile& agent) {
    const double secant = 1 / std::cos(radians(agent.slope));
    const double radius = std::min({agent.radius, (agent.height - agent.step) / 2, agent.height / (1 + secant)});
    return {radius, std::max(agent.step, radius * (secant - 1)), agent.height};
  }

  /// How far the surface may let the capsule reach into something: 2 mm for a person.
  [[nodiscard]] double give() const { return std::min(0.002, radius / 100); }

  /// What touches nothing anywhere on the surface.
  [[nodiscard]] Body lessGive() const { return {radius - give(), bottom + give(), top - give()}; }

  /// The feet may rest on a step whose edge is this near to the centre. Without that, stairs as steep as the agent's
  /// slope would be barred by the step after next.
  [[nodiscard]] double toeReach() const { return radius / 2; }

  [[nodiscard]] Capsule at(Vec3 feet) const {
    return {raised(feet, bottom + radius), raised(feet, top - radius), radius};
  }
};

}  // namespace navbake
