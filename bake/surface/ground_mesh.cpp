#include "bake/surface/ground_mesh.h"

#include <algorithm>
#include <map>
#include <utility>

#include "bake/core/parallel.h"
#include "bake/geometry/offset.h"
#include "bake/surface/carve.h"

namespace navbake {
namespace {

/// Strips that cover where a piece lies in a gap between two higher ones, from one of which the agent steps to the
/// other.
std::vector<Convex> groovesIn(std::uint32_t index, const Ground& ground, const Contour& contour,
                              const AgentProfile& agent) {
  const Piece& own = ground.pieces()[index];
  std::vector<Convex> strips;
  for (const Seam& seam : contour.seams) {
    const auto isAbove = [&](const Piece& other, Vec2 p) {
      return other.footing == Footing::kWalkable &&
             other.plane.at(p) - own.plane.at(p) >= kHeightSlack + own.roughness + other.roughness;
    };
    const Vec3 edge = ground.pieces()[seam.other].plane.lift(mix(seam.along.from, seam.along.to, 0.5));
    if (!isAbove(ground.pieces()[seam.other], plan(edge))) continue;
    const Vec2 inward = leftOf(normalized(seam.along.to - seam.along.from));
    const Vec2 from = plan(edge) + inward * kShortest;
    const Vec2 to = plan(edge) + inward * crackOf(agent);
    const double step = agent.step + kHeightSlack;
    bool found = false;
    ground.tree().forEach(column(boxAround(from, to), edge.z - step, edge.z + step), [&](std::uint32_t i) {
      const Piece& other = ground.pieces()[i];
      const Interval span = spanInside(other.outline, from, to);
      const Vec2 shore = mix(from, to, span.lo);
      found = found || (!span.empty() && isAbove(other, shore) && std::abs(other.plane.at(shore) - edge.z) <= step &&
                        encloses(own.outline, shore - inward * kShortest));
    });
    if (!found) continue;
    const Vec2 first = seam.along.from - inward * kShortest;
    const Vec2 last = seam.along.to - inward * kShortest;
    strips.push_back({first, last, seam.along.to + inward * crackOf(agent), seam.along.from + inward * crackOf(agent)});
  }
  return strips;
}

bool isUnder(const Piece& piece, const Piece& bridge, const AgentProfile& agent) {
  Convex covered = piece.outline;
  if (!clipToConvex(covered, bridge.outline) || widthOf(covered) < kShortest) return false;
  const Vec2 middle = meanCorner(covered);
  return bridge.plane.at(middle) - piece.plane.at(middle) + piece.roughness >= agent.step;
}

/// Strips of floor that show through a crack, as between planks, and that the agent steps over without going down.
/// Left in, their walls would cut the planks apart.
struct Slots {
  std::vector<std::uint32_t> pieces;  ///< that are slots, or run on into one; in order
  std::vector<Piece> remains;         ///< the rest of the latter
};

Slots findSlots(const Ground& ground, const std::vector<Contour>& contours, const AgentProfile& agent) {
  const std::vector<Piece>& pieces = ground.pieces();
  const auto isNarrow = [&](const Convex& outline) { return widthOf(outline) <= crackOf(agent); };
  std::map<std::uint32_t, std::vector<Convex>> bridgesOver;
  for (std::uint32_t index = 0; index < contours.size(); ++index) {
    const Contour& contour = contours[index];
    if (!contour.borders.empty() && isNarrow(pieces[index].outline)) {
      if (auto strips = groovesIn(index, ground, contour, agent); !strips.empty()) append(bridgesOver[index], strips);
    }
    for (const Bridge& bridge : contour.bridges) {
      const Box3& bounds = bridge.piece.bounds();
      ground.tree().forEach(
          column(plan(bounds), bounds.lo.z - agent.height, bounds.hi.z - agent.step / 2), [&](std::uint32_t i) {
            if (i != bridge.other && !contours[i].borders.empty() && isUnder(pieces[i], bridge.piece, agent)) {
              bridgesOver[i].push_back(bridge.piece.outline);
            }
          });
    }
  }
  Slots slots;
  for (auto& [index, bridges] : bridgesOver) {
    slots.pieces.push_back(index);
    // A slot goes with its ends. A narrow piece may run on into the open, though, beside others that are as narrow,
    // and a bridge that only grazes it makes no slot.
    for (Convex& bridge : isNarrow(pieces[index].outline) ? bridges : std::span<Convex>()) {
      Convex covered = pieces[index].outline;
      const double graze = std::min(widthOf(covered) / 2, detailToleranceOf(agent));
      if (clipToConvex(covered, bridge) && widthOf(covered) > graze) bridge = grownHull(bridge, crackOf(agent), kWeld);
    }
    for (const Convex& outline : carve(pieces[index].outline, bridges)) {
      if (widthOf(outline) >= 2 * kShortest) slots.remains.emplace_back(pieces[index]).outline = outline;
    }
  }
  return slots;
}

/// A bridge joins the piece that it starts from along one side, and the far piece along the other.
Contour contourOf(const Bridge& bridge, std::uint32_t owner) {
  const Convex& outline = bridge.piece.outline;
  Contour contour;
  contour.seams = {{owner, {outline[3], outline[0]}}, {bridge.other, {outline[1], outline[2]}}};
  for (const std::size_t i : {0U, 2U}) {
    const HeightPlane& plane = bridge.piece.plane;
    if (distance(outline[i], outline[i + 1]) >= kSameGround) {
      contour.borders.push_back({plane.lift(outline[i]), plane.lift(outline[i + 1]), BorderKind::kLedge});
    }
  }
  for (const Vec2 corner : outline) contour.outline.push_back(snapped(corner));
  return contour;
}

}  // namespace

GroundMesh stitch(std::vector<Piece> pieces, const Faces& faces, const AgentProfile& agent) {
  Ground ground(std::move(pieces), agent);
  std::vector<bool> slots(ground.pieces().size());
  const auto survey = [&](std::size_t i) {
    return traceContour(static_cast<std::uint32_t>(i), ground, slots, faces, agent);
  };
  std::vector<Contour> contours = parallelMap(slots.size(), survey);
  Slots found = findSlots(ground, contours, agent);
  if (!found.remains.empty()) {
    pieces = std::move(ground).release();
    append(pieces, std::move(found.remains));
    ground = Ground(std::move(pieces), agent);
  }
  const std::size_t count = ground.pieces().size();
  slots.resize(count);
  contours.resize(count);
  std::vector<std::uint32_t> changed;
  for (const std::uint32_t slot : found.pieces) {
    slots[slot] = true;
    ground.tree().forEach(ground.pieces()[slot].bounds().grown(crackOf(agent) + agent.step),
                          [&](std::uint32_t i) { changed.push_back(i); });
  }
  sortUnique(changed);
  parallelFor(changed.size(),
              [&](std::size_t k) { contours[changed[k]] = slots[changed[k]] ? Contour{} : survey(changed[k]); });
  if (changed.empty() &&
      std::ranges::all_of(contours, [](const Contour& contour) { return contour.bridges.empty(); })) {
    return {std::move(ground), std::move(contours)};
  }

  pieces = std::move(ground).release();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (slots[i]) pieces[i] = {};  // keeps its number, but no search finds it
    for (const Bridge& bridge : std::exchange(contours[i].bridges, {})) {
      pieces.push_back(bridge.piece);
      contours.push_back(contourOf(bridge, i));
    }
  }
  return {Ground(std::move(pieces), agent), std::move(contours)};
}

}  // namespace navbake
