#include "bake/pipeline/sectors/portal_map.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

/// Whether it only shifts, and turns about the upright.
bool keepsUpright(const Transform& warp) {
  constexpr double kRounding = 1e-3;
  const Vec3 x = warp.turn({1, 0, 0});
  return distance(warp.turn({0, 0, 1}), {0, 0, 1}) < kRounding && std::abs(length(plan(x)) - 1) < kRounding &&
         distance(warp.turn({0, 1, 0}), atHeight(leftOf(plan(x)), 0)) < kRounding && std::abs(x.z) < kRounding;
}

bool fitsThrough(const Gateway& gateway, const AgentProfile& agent) {
  if (!gateway.apertures[0].isUpright()) return true;
  const Vec2 across = leftOf(normalized(plan(gateway.apertures[0].normal())));
  Box2 opening;
  for (const Aperture& aperture : gateway.apertures) {
    for (const Vec3 corner : aperture.corners()) opening.add({dot(plan(corner), across), corner.z});
  }
  // Its sill may be a step above the floor.
  return opening.size().x >= 2 * agent.radius &&
         opening.size().y >= (agent.crouches ? agent.crouchedHeight() : agent.height) - agent.step;
}

}  // namespace

PortalMap::PortalMap(const Scene& scene, const AgentProfile& agent)
    : scene_(scene), agent_(agent), gateways_(scene.sectors.size()), walls_(scene.sectors.size()) {
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t i = 0; i < scene.sectors.size(); ++i) numbers.emplace(scene.sectors[i].name, i);
  for (std::size_t i = 0; i < scene.sectors.size(); ++i) {
    for (const Portal& portal : scene.sectors[i].portals) {
      const Aperture aperture(portal.corners, agent);
      if (aperture.normal() == Vec3{}) continue;
      const auto target = numbers.find(portal.target);
      if (portal.mirror || target == numbers.end() || !keepsUpright(portal.warp.value_or(Transform{}))) {
        walls_[i].push_back(&portal);
        if (portal.mirror || (portal.warp && portal.warp->determinant() < 0)) continue;
        std::string& warning = warnings_.emplace_back("the portal " + inQuotes(portal.name));
        warning.append(" of the sector ").append(inQuotes(scene.sectors[i].name)).append(" is taken as a wall: ");
        warning += target == numbers.end() ? "there is no sector " + inQuotes(portal.target)
                                           : "it tilts or scales whoever passes";
        continue;
      }
      const auto isSame = [&](const Gateway& gateway) {
        const Aperture& first = gateway.apertures[0];
        return gateway.target == target->second && gateway.portal->warp == portal.warp &&
               dot(first.normal(), aperture.normal()) > 0.9999 && std::abs(first.offsetOf(portal.corners[0])) < 0.002 &&
               std::ranges::any_of(
                   gateway.apertures,
                   [&](const Aperture& other) {
                     return boxAround(other.corners()).grown(0.01).touches(boxAround(portal.corners));
                   });
      };
      if (const auto same = std::ranges::find_if(gateways_[i], isSame); same != gateways_[i].end()) {
        same->apertures.push_back(aperture);
      } else {
        gateways_[i].push_back({{aperture}, &portal, target->second});
      }
    }
  }
}

Arrival PortalMap::trace(std::size_t sector, std::span<const Vec3> feet) const {
  constexpr int kMostPortals = 64;  // ends a loop of portals that lead into each other
  Arrival arrival{.sector = sector};
  int passed = 0;
  for (std::size_t i = 1; i < feet.size(); ++i) {
    for (Vec3 from = feet[i - 1]; passed < kMostPortals; ++passed) {
      const Gateway* nearest = nullptr;
      double fraction = kInfinity;
      for (const Gateway& gateway : gateways_[arrival.sector]) {
        for (const Aperture& aperture : gateway.apertures) {
          const double at = aperture.crossing(arrival.warp(from), arrival.warp(feet[i])).value_or(kInfinity);
          if (at < fraction) nearest = &gateway;
          fraction = std::min(fraction, at);
        }
      }
      if (nearest == nullptr) break;
      from = mix(from, feet[i], fraction);
      arrival = {nearest->target, nearest->portal->warp.value_or(Transform{}) * arrival.warp,
                 arrival.gateway != nullptr ? arrival.gateway : nearest, arrival.fits && fitsThrough(*nearest, agent_)};
    }
  }
  return arrival;
}

}  // namespace navbake
