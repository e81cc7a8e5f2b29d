#include "bake/pipeline/sectors/teleports.h"

#include <algorithm>

#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/places.h"

namespace navbake {
namespace {

/// The sectors in which the agent can stand at an end, with the place in each.
std::vector<std::pair<std::size_t, Vec3>> sectorsAt(const DeclaredLink& link, const Place& end,
                                                    std::span<const PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::pair<std::size_t, Vec3>> found;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    const PreparedSector& prepared = sectors[i];
    const auto spot = endOf(link, end, contexts.on(prepared.surface, prepared));
    if (spot && prepared.zones.of(prepared.surface.cells()[spot->cell]).takesLinks()) {
      found.emplace_back(i, spot->position);
    }
  }
  return found;
}

/// `own` is the sector whose marker or object declares it, if any.
bool addTeleport(const DeclaredLink& link, std::optional<std::size_t> own, std::span<PreparedSector> sectors,
                 const Contexts& contexts) {
  if (link.type != EdgeType::kTeleport || !link.kind.empty() || !isFor(contexts.agent, link.agents)) return false;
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

std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::string> origins;
  if (sectors.size() < 2) return origins;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const DeclaredLink& link : linksDeclaredIn(contexts.on(sectors[i].surface, sectors[i]))) {
      if (addTeleport(link, i, sectors, contexts)) origins.push_back(link.origin);
    }
  }
  for (const DeclaredLink& link : contexts.settings.edits.links) {
    if (addTeleport(link, std::nullopt, sectors, contexts)) origins.push_back(link.origin);
  }
  return origins;
}

}  // namespace navbake
