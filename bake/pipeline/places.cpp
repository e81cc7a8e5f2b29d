#include "bake/pipeline/places.h"

#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {

std::optional<Vec3> positionOf(const Place& place, const Context& context) {
  if (const auto* point = std::get_if<Vec3>(&place)) return context.frame.toWorking(*point);
  const auto& name = std::get<std::string>(place);
  if (const auto marker = std::ranges::find(context.markers, name, &Marker::name); marker != context.markers.end()) {
    return marker->position;
  }
  const auto named = listOf(context.sector.objects, [&](const Object& object) { return object.name == name; });
  Box3 bounds;
  bool solid = false;
  for (const Triangle& triangle : context.sector.triangles) {
    if (!named[triangle.object]) continue;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds.add(corner);
    solid = solid || context.sector.blocks(triangle);
  }
  if (bounds.empty()) return std::nullopt;
  return atHeight(plan(mix(bounds.lo, bounds.hi, 0.5)), solid ? bounds.hi.z : bounds.lo.z);
}

std::string describe(const Place& place) {
  const auto* point = std::get_if<Vec3>(&place);
  return point != nullptr ? formatPoint(*point) : inQuotes(std::get<std::string>(place));
}

bool isFor(const AgentProfile& agent, const std::vector<std::string>& agents) {
  return agents.empty() || std::ranges::find(agents, agent.name) != agents.end();
}

}  // namespace navbake
