// Slivers, as in a finely turned column, are first bundled into faces (slivers.cpp). A lattice of cells, about a third
// of the radius wide, is laid over the crowded places (lattice.cpp), and each cell's floors are surveyed (columns.cpp).
// What is in the body's way becomes a lump, which is an upright prism over its hull (summary.cpp), and ground becomes
// flat patches that know their roughness (patches.cpp). Lumps merge wherever that costs no more ground than the
// tolerance (lumps.cpp). Specks and blades that are lower than a step are left out, so that the feet stay on the floor
// under them.
#include "bake/surface/detail/detail.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/surface/body.h"
#include "bake/surface/detail/slivers.h"
#include "bake/surface/detail/summary.h"
#include "bake/surface/tolerances.h"

namespace navbake {

Detail asTheyAre(const Sector& sector, std::span<const std::uint32_t> triangles) {
  return bundleSlivers(sector, triangles, kInfinity, 0);
}

Detail simplifyDetail(const Sector& sector, std::span<const std::uint32_t> triangles, const AgentProfile& agent) {
  Detail detail =
      bundleSlivers(sector, triangles, agent.radius / 2, std::min(0.8 * kHeightSlack, Body::of(agent).give() / 2));
  const Lattice lattice(sector, detail.triangles, agent);
  if (lattice.chunks().empty()) return detail;
  const Survey survey = surveyOf(lattice, agent);
  std::vector<Detail> parts(lattice.chunks().size());
  parallelInTurn(parts.size(), [&](std::size_t i) {
    parts[i] = summarize(ChunkWork(static_cast<std::uint32_t>(i), lattice, survey, agent));
  });

  for (Detail& part : parts) {
    append(detail.lumps, std::move(part.lumps));
    append(detail.patches, std::move(part.patches));
  }
  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < detail.triangles.size(); ++i) {
    if (!survey.isFine(i)) detail.triangles[kept++] = detail.triangles[i];
  }
  detail.triangles.resize(kept);
  return detail;
}

}  // namespace navbake
