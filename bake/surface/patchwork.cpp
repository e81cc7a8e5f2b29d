#include "bake/surface/patchwork.h"

#include <algorithm>
#include <utility>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// Marks the slots: strips of floor that show through a crack, as between planks, and that the agent steps over
/// without going down. Left in, their walls would cut the planks apart. Returns the pieces whose rims that changes.
std::vector<std::uint32_t> markSlots(const Ground& ground, const std::vector<Rim>& rims, const AgentProfile& agent,
                                     std::vector<bool>& slots) {
  std::vector<std::uint32_t> changed;
  for (const Rim& rim : rims) {
    for (const auto& [bridge, other] : rim.bridges) {
      const Box3 below = column(plan(bridge.bounds), bridge.bounds.lo.z - agent.height, bridge.bounds.hi.z);
      ground.tree().forEach(below, [&](std::uint32_t i) {
        const Piece& piece = ground.pieces()[i];
        if (slots[i] || i == other || rims[i].borders.empty() || widthOf(piece.outline) > kCrack) return;
        Convex covered = piece.outline;
        if (!clipToConvex(covered, bridge.outline) || widthOf(covered) < kShortest) return;
        const Vec2 middle = meanCorner(covered);
        if (bridge.plane.at(middle) - piece.plane.at(middle) < kHeightSlack) return;
        slots[i] = true;
        ground.tree().forEach(piece.bounds.grown(kCrack + agent.step), [&](std::uint32_t k) { changed.push_back(k); });
      });
    }
  }
  std::ranges::sort(changed);
  changed.erase(std::ranges::unique(changed).begin(), changed.end());
  return changed;
}

/// A bridge joins the piece that it starts from along one side, and the far piece along the other.
Rim rimOf(const Bridge& bridge, std::uint32_t owner) {
  const Convex& outline = bridge.piece.outline;
  Rim rim;
  rim.seams = {{owner, {outline[3], outline[0]}}, {bridge.other, {outline[1], outline[2]}}};
  for (const Vec2 corner : outline) rim.outline.push_back(snapped(corner));
  return rim;
}

}  // namespace

Patchwork stitch(std::vector<Piece> pieces, const Faces& faces, const AgentProfile& agent) {
  Ground ground(std::move(pieces));
  const std::size_t count = ground.pieces().size();
  std::vector<bool> slots(count);
  const auto survey = [&](std::size_t i) {
    return surveyRim(static_cast<std::uint32_t>(i), ground, slots, faces, agent);
  };
  std::vector<Rim> rims = parallelMap(count, survey);
  const std::vector<std::uint32_t> changed = markSlots(ground, rims, agent, slots);
  parallelFor(changed.size(),
              [&](std::size_t k) { rims[changed[k]] = slots[changed[k]] ? Rim{} : survey(changed[k]); });
  if (changed.empty() && std::ranges::all_of(rims, [](const Rim& rim) { return rim.bridges.empty(); })) {
    return {std::move(ground), std::move(rims)};
  }

  pieces = std::move(ground).release();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (slots[i]) {
      pieces[i] = {};
    }  // keeps its number, but no search finds it
    for (const Bridge& bridge : std::exchange(rims[i].bridges, {})) {
      pieces.push_back(bridge.piece);
      rims.push_back(rimOf(bridge, i));
    }
  }
  return {Ground(std::move(pieces)), std::move(rims)};
}

}  // namespace navbake
