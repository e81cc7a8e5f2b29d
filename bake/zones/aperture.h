#pragma once

#include <optional>

#include "bake/model/agent.h"
#include "bake/zones/prism.h"

namespace navbake {

/// The opening of a portal, as an agent passes it.
class Aperture {
 public:
  Aperture(std::vector<Vec3> corners, const AgentProfile& agent);

  /// Unit length, into the portal's own sector. Zero if the portal has no area.
  [[nodiscard]] Vec3 normal() const { return normal_; }
  [[nodiscard]] const std::vector<Vec3>& corners() const { return corners_; }
  [[nodiscard]] bool isUpright() const { return std::abs(normal_.z) < 0.7; }

  /// How far a point is in front of its plane.
  [[nodiscard]] double offsetOf(Vec3 point) const { return dot(point - corners_[0], normal_); }
  /// The same for an agent with its feet there. It goes by its waist through a doorway, and by its feet through a
  /// floor.
  [[nodiscard]] double offsetOfAgent(Vec3 feet) const { return offsetOf(raised(feet, lead_)); }
  /// The fraction of a straight move of the feet at which the agent goes through from the front, if it does.
  [[nodiscard]] std::optional<double> crossing(Vec3 from, Vec3 to) const;
  /// Where the feet are within `depth` metres after that.
  [[nodiscard]] Prism beyond(double depth) const;

 private:
  std::vector<Vec3> corners_;
  Vec3 normal_;
  double lead_;
};

std::vector<Aperture> aperturesOf(const Sector& sector, const AgentProfile& agent);

/// How much ground an agent needs behind a portal to stand wholly in the next sector, in metres.
constexpr double thresholdDepth(const AgentProfile& agent) { return 2 * agent.radius + 0.4; }

}  // namespace navbake
