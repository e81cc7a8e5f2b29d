// How the sectors of a scene hang together, for one agent.
#pragma once

#include <map>

#include "bake/zones/aperture.h"

namespace navbake {

/// Portals of one sector that lie in one plane and lead to the same place, as the two triangles of a doorway do.
struct Gateway {
  std::vector<Aperture> apertures;
  const Portal* portal = nullptr;  ///< the first of them
  std::size_t target = 0;
};

/// Where a route ends.
struct Arrival {
  std::size_t sector = 0;
  Transform warp;                    ///< from the space that it started in
  const Gateway* gateway = nullptr;  ///< the first that it went through, if any
  bool fits = true;  ///< whether each doorway was as large as the agent, which matters if no wall frames it
};

class PortalMap {
 public:
  /// The scene must outlive this.
  PortalMap(const Scene& scene, const AgentProfile& agent);

  /// Of portals that lead nowhere, or that tilt or scale whoever passes.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const AgentProfile& agent() const { return agent_; }
  [[nodiscard]] const std::vector<Gateway>& gatewaysOf(std::size_t sector) const { return gateways_[sector]; }
  /// Mirrors and the others that nobody passes.
  [[nodiscard]] const std::vector<const Portal*>& wallsOf(std::size_t sector) const { return walls_[sector]; }

  /// Follows the feet through as many portals as they pass. The points are all in the space of the first sector.
  [[nodiscard]] Arrival trace(std::size_t sector, std::span<const Vec3> feet) const;

 private:
  const Scene& scene_;
  AgentProfile agent_;
  std::vector<std::vector<Gateway>> gateways_;
  std::vector<std::vector<const Portal*>> walls_;
  std::vector<std::string> warnings_;
};

}  // namespace navbake
