#include "bake/pipeline/prepared_sector.h"

#include "bake/surface/build_surface.h"
#include "bake/surface/outline.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// Where the agent must duck: the stretches of the standing surface's edge that the crouched one goes on past.
std::vector<Divide> edgesOfLowCeilings(const Surface& standing, const Surface& crouched) {
  // The two outlines are simplified apart, so along a wall one may lie this far beyond the other.
  const double beyond = 2.5 * kOutlineShare * standing.agent().radius + kShortest;
  std::vector<Divide> divides;
  for (const Limit& limit : outlineOf(standing).limits) {
    const Cell& cell = standing.cells()[limit.cell];
    const Vec3 probe = cell.lift(mix(limit.from, limit.to, 0.5)) - atHeight(limit.inward() * beyond, 0);
    // A little into the standing side, so that its polygons keep none of the low ground.
    const Vec3 inset = atHeight(limit.inward() * kThinnestSplit, 0);
    if (crouched.cellAt(probe)) divides.push_back({cell.lift(limit.from) + inset, cell.lift(limit.to) + inset});
  }
  return divides;
}

}  // namespace

Surface PreparedSector::ownSurface() const {
  return surface.where([&](const Cell& cell) { return !zones.of(cell).beyond; });
}

Surface PreparedSector::withDoorsShut() const {
  return surface.where([&](const Cell& cell) { return zones.of(cell).takesLinks(); });
}

void PreparedSector::keepOnly(const std::vector<bool>& kept) {
  const std::vector<CellId> numbers = surface.keepOnly(kept);
  for (Spot& start : starts) start.cell = numbers[start.cell];
  narrowed = true;
}

PreparedSector prepareSector(const Sector& sector, const Collision& collision, std::vector<Marker> markers,
                             const Frame& frame, const AgentProfile& agent, std::span<const AreaRule> rules,
                             Reporter& reporter, const TileLimits& limits, const TileSource& source) {
  Surface surface = buildSurface(sector, collision, agent, reporter, limits, source);
  std::vector<Divide> divides;
  if (agent.crouches) {
    Reporter silent;
    AgentProfile crouched = agent;
    crouched.height = agent.crouchedHeight();
    Surface low = buildSurface(sector, collision, crouched, silent, limits, source);
    divides = edgesOfLowCeilings(surface, low);
    surface = std::move(low);
  }
  std::vector<std::string> warnings;
  Zones zones(sector, frame, agent, collision, surface, rules, warnings);
  for (const std::string& warning : warnings) reporter.warn(warning);
  surface = zones.divide(surface, std::move(divides), collision);
  return {sector, collision, std::move(markers), std::move(surface), std::move(zones)};
}

}  // namespace navbake
