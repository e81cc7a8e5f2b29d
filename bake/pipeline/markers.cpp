#include "bake/pipeline/markers.h"

#include "bake/core/text.h"
#include "bake/pipeline/starts.h"

namespace navbake {

std::string describe(const Marker& marker, const Frame& frame) {
  return "the " + std::string(nameOf(marker.tag)) + (marker.name.empty() ? "" : " " + inQuotes(marker.name)) + " at " +
         formatPoint(frame.toFile(marker.position));
}

std::optional<Spot> placeMarker(const Marker& marker, const Context& context, std::vector<std::string>& warnings) {
  const AgentProfile& agent = context.agent;
  const auto leaveOut = [&](const std::string& cause) {
    warnings.push_back(describe(marker, context.frame) + " is left out: " + cause);
    return std::nullopt;
  };
  if (context.collision.insideSolid(raised(marker.position, sinkAllowance(agent)))) {
    return leaveOut("it is in a wall or another solid");
  }
  const auto ground = dropToGround(marker.position, context.surface, context.collision);
  if (!ground) return leaveOut("it is in the air, with no ground under it");
  const auto spot = nearestStandable(*ground, context.surface, context.collision, 2 * agent.radius + agent.step);
  if (!spot) {
    return leaveOut(context.pruned ? "the agent cannot stand there, or cannot get there from a start"
                                   : "the agent cannot stand there; it may be too near a wall, too steep or too low");
  }
  if (const double height = marker.position.z - ground->z; height > 1.5 * agent.height) {
    warnings.push_back(describe(marker, context.frame) + " is in the air, and is dropped " + formatNumber(height, 2) +
                       " m to the ground");
  }
  return spot;
}

Node nodeFor(const Marker& marker, const Spot& spot) {
  Node node{.position = spot.position, .name = marker.name, .properties = ownProperties(marker.properties)};
  if (const auto action = node.properties.extract("action")) node.action = action.mapped();
  return node;
}

}  // namespace navbake
