#include "bake/pipeline/declared_links.h"

#include "bake/core/text.h"
#include "bake/pipeline/places.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

void addFromProperties(const std::string& name, Properties properties, const Place& from,
                       std::vector<DeclaredLink>& links) {
  for (const std::string_view key : {nameOf(EdgeType::kTeleport), kLiftKind, kPadKind}) {
    const auto target = properties.extract(std::string(key) + "-to");
    const auto other = properties.extract(std::string(key) + "_to");
    if (!target && !other) continue;

    const std::string to = (target ? target : other).mapped();
    const auto point = parsePoint(to);
    links.push_back(
        {.type = key == kPadKind ? EdgeType::kJump : EdgeType::kTeleport,
         .kind = std::string(key == nameOf(EdgeType::kTeleport) ? "" : key),
         .name = name,
         .from = from,
         .to = point ? Place(*point) : Place(to),
         .bothWays = parseSwitch(propertyOf(properties, "both-ways").value_or("")).value_or(key == kLiftKind),
         .apex = parseNumber(propertyOf(properties, "apex").value_or("")),
         .properties = ownProperties(properties),
         .origin = "the " + std::string(key) + " " + inQuotes(name)});
  }
}

}  // namespace

std::vector<DeclaredLink> linksDeclaredIn(const Context& context) {
  std::vector<DeclaredLink> links;
  for (const Marker& marker : context.markers) {
    addFromProperties(marker.name, marker.properties, context.frame.toFile(marker.position), links);
  }
  // An object with several materials is several objects in a row.
  const Object* last = nullptr;
  for (const Object& object : context.sector.objects) {
    if (!object.borrowed && object.tag != Tag::kTrigger && (last == nullptr || last->name != object.name)) {
      addFromProperties(object.name, object.properties, object.name, links);
    }
    last = &object;
  }
  return links;
}

std::optional<Spot> endOf(const DeclaredLink& link, const Place& end, const Context& context) {
  const AgentProfile& agent = context.agent;
  const auto position = positionOf(end, context);
  if (!position) return std::nullopt;
  const auto ground = dropToGround(*position, context.surface, context.collision);
  std::optional<Spot> spot;
  if (ground && position->z - ground->z <= 2 * agent.height) {
    spot = nearestStandable(*ground, context.surface, context.collision, 2 * agent.radius + agent.step);
  }
  // The top of a lift's shaft has no floor but the landing beside it.
  if (!spot) {
    spot = nearestStandable(*position, context.surface, context.collision,
                            link.kind == kLiftKind ? 3 + agent.radius : 2 * agent.radius + agent.step);
  }
  if (!spot) return std::nullopt;
  return context.surface.spotIn(spot->cell,
                                nearestWithin(context.surface.cells()[spot->cell], plan(spot->position), 0.004));
}

}  // namespace navbake
