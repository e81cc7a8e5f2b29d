#include "bake/pipeline/declared_links.h"

#include <algorithm>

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

/// The sectors in which the agent can stand at an end, with the place in each.
std::vector<std::pair<std::size_t, Vec3>> sectorsAt(const DeclaredLink& link, const Place& end,
                                                    std::span<const PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::pair<std::size_t, Vec3>> found;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    const PreparedSector& prepared = sectors[i];
    const auto spot = endOf(link, end, contexts.on(prepared.surface, prepared));
    if (spot && prepared.zones.of(prepared.surface.cells()[spot->cell]).takesLinks()) found.emplace_back(i, spot->position);
  }
  return found;
}

/// `own` is the sector whose marker or object declares it, if any.
bool addTeleport(const DeclaredLink& link, std::optional<std::size_t> own, std::span<PreparedSector> sectors,
                 const Contexts& contexts) {
  if (link.type != EdgeType::kTeleport || !link.kind.empty() || !isFor(contexts.agent(), link.agents)) return false;
  auto starts = sectorsAt(link, link.from, sectors, contexts);
  std::erase_if(starts, [&](const auto& start) { return own && start.first != *own; });
  const auto ends = sectorsAt(link, link.to, sectors, contexts);
  const auto sector = &std::pair<std::size_t, Vec3>::first;
  if (starts.empty() || ends.empty() || std::ranges::find_first_of(starts, ends, {}, sector, sector) != starts.end()) {
    return false;
  }
  const auto add = [&](const auto& from, const auto& to) {
    const Link hop{EdgeType::kTeleport, {from.second, to.second}, {.object = link.name, .properties = link.properties}};
    sectors[from.first].crossings.push_back({hop, to.first, to.second, {}});
  };
  add(starts[0], ends[0]);
  if (link.bothWays) add(ends[0], starts[0]);
  return true;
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
    if (!object.borrowed && (last == nullptr || last->name != object.name)) {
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
  const auto ground = dropToGround(*position, context.collision, agent);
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

std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::string> origins;
  if (sectors.size() < 2) return origins;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const DeclaredLink& link : linksDeclaredIn(contexts.on(sectors[i].surface, sectors[i]))) {
      if (addTeleport(link, i, sectors, contexts)) origins.push_back(link.origin);
    }
  }
  for (const DeclaredLink& link : contexts.settings().edits.links) {
    if (addTeleport(link, std::nullopt, sectors, contexts)) origins.push_back(link.origin);
  }
  return origins;
}

}  // namespace navbake
