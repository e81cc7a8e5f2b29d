#include "bake/surface/erode.h"

#include "bake/core/parallel.h"
#include "bake/geometry/offset.h"
#include "bake/geometry/region_index.h"
#include "bake/surface/body_clearance.h"

namespace navbake {
namespace {

/// Rings that overlap, for a Boolean operation to unite. A sweep is slow where it meets thousands, as it would over the
/// cracks of a grating, so many pieces are united in halves.
Region ringsRound(std::span<std::uint32_t> pieces, const GroundMesh& groundMesh) {
  constexpr std::size_t kMostAtOnce = 1200;
  const auto outlineOf = [&](std::uint32_t piece) -> const Ring& { return groundMesh.contours[piece].outline; };
  if (pieces.size() <= kMostAtOnce) {
    std::vector<Segment> sides;
    sides.reserve(5 * pieces.size());
    for (const std::uint32_t piece : pieces) {
      const Ring& ring = outlineOf(piece);
      for (std::size_t i = 0; i < ring.size(); ++i) sides.push_back({ring[i], ring[nextIndex(i, ring.size())]});
    }
    return grownRings(smoothed(linkSides(sides), kGridSpacing), kWeld);
  }
  Box2 bounds;
  for (const std::uint32_t piece : pieces) bounds.add(outlineOf(piece)[0]);
  const auto axis = bounds.size().x > bounds.size().y ? &Vec2::x : &Vec2::y;
  const std::size_t half = pieces.size() / 2;
  std::ranges::nth_element(pieces, pieces.subspan(half).begin(), {},
                           [&](std::uint32_t piece) { return std::pair(outlineOf(piece)[0].*axis, piece); });
  return concatenated(parallelMap(2, [&](std::size_t i) {
    return subtract(ringsRound(i == 0 ? pieces.first(half) : pieces.subspan(half), groundMesh), {});
  }));
}

Region unitedPieces(const Layer& layer, const GroundMesh& groundMesh, const AgentProfile& agent) {
  std::vector<std::uint32_t> pieces = layer.pieces;
  return subtract(ringsRound(pieces, groundMesh), barriersWithin(layer, groundMesh, agent));
}

Convex hullRound(Ring ring) { return hullOf(ring, kWeld); }

bool isHoleWithin(const Ring& ring, double across) {
  const Vec2 size = boxAround(ring).size();
  if (std::max(size.x, size.y) > across || signedArea(ring) > 0) return false;
  const Convex hull = hullRound(ring);
  return std::ranges::all_of(
      hull, [&](Vec2 a) { return std::ranges::all_of(hull, [&](Vec2 b) { return distance(a, b) <= across; }); });
}

/// Fills the holes that are left where cracks meet, and returns ground for them. A hole with a wall in it is a pole.
std::vector<Piece> plugCrackCrossings(Region& open, const Layer& layer, const Ground& ground, const Faces& faces,
                                      const AgentProfile& agent) {
  std::vector<Piece> plugs;
  std::erase_if(open, [&](const Ring& ring) {
    if (!isHoleWithin(ring, crackCrossingOf(agent))) return false;
    const Box2 box = boxAround(ring).grown(kShortest);
    Piece plug{.outline = hullRound(ring), .footing = Footing::kGap};
    if (plug.outline.size() < 3) plug.outline = convexOf(box);
    Interval heights{kInfinity, -kInfinity};
    for (const std::uint32_t i : ground.tree().touching(column(box, layer.reach.lo.z, layer.reach.hi.z))) {
      const Piece& piece = ground.pieces()[i];
      if (!layer.has(i) || separates(piece.outline, plug.outline, -kShortest)) continue;
      const double height = piece.plane.at(nearestInConvex(piece.outline, meanCorner(plug.outline)));
      if (height > heights.hi) plug.object = piece.object;
      heights = heights.with({height, height});
    }
    if (heights.empty() || heights.size() > agent.step + kHeightSlack ||
        faces.anyOver(grownHull(plug.outline, kShortest, kWeld),
                      {heights.lo + agent.step + kHeightSlack, heights.hi + agent.height - kHeightSlack})) {
      return false;
    }
    plug.plane.offset = heights.hi;
    if (-signedArea(ring) > kShortest * length(box.size())) plugs.push_back(plug);
    return true;
  });
  return plugs;
}

/// Drops the borders that bridges and plugs have closed.
void dropClosedBorders(std::vector<Border>& borders, const Region& open, const AgentProfile& agent) {
  const auto isShort = [&](const Border& border) {
    return distance(plan(border.from), plan(border.to)) <= crackCrossingOf(agent);
  };
  if (std::ranges::none_of(borders, isShort)) return;
  const RegionIndex index(open);
  std::erase_if(borders, [&](const Border& border) {
    const Vec2 outward = -leftOf(normalized(plan(border.to - border.from)));
    return isShort(border) && index.contains(plan(mix(border.from, border.to, 0.5)) + outward * kContact);
  });
}

std::vector<Border> clippedTo(const Box2& box, const std::vector<Border>& borders) {
  std::vector<Border> inside;
  for (const auto& [from, to, kind] : borders) {
    const Interval span = spanInside(box, plan(from), plan(to));
    if (span.size() > 0) inside.push_back({mix(from, to, span.lo), mix(from, to, span.hi), kind});
  }
  return inside;
}

}  // namespace

Standable erodeLayer(const Layer& layer, const GroundMesh& groundMesh, const Faces& faces, const AgentProfile& agent) {
  std::vector<Border> borders;
  for (const std::uint32_t index : layer.pieces) {
    borders.insert(borders.end(), groundMesh.contours[index].borders.begin(), groundMesh.contours[index].borders.end());
  }
  Region open = unitedPieces(layer, groundMesh, agent);
  std::vector<Piece> plugs = plugCrackCrossings(open, layer, groundMesh.ground, faces, agent);
  dropClosedBorders(borders, open, agent);
  open = smoothed(open, kSmoothing);
  if (open.empty()) return {};

  // Welding and smoothing may each have moved the outline outward.
  const double radius = agent.radius + kWeld + kSmoothing;
  Region removed;
  const Box2 all = boundsOf(open).grown(radius);
  const Box2 kept = layer.core.within(all);
  const bool whole = kept.lo == all.lo && kept.hi == all.hi;
  if (!whole) {
    if (kept.empty()) return {};
    removed.push_back(ringOf(all.grown(radius + 1)));
    removed.push_back(ringOf(kept));
    std::ranges::reverse(removed.back());
  }
  Region region = subtract(
      shrunkRings(lessNooks(open, agent.radius, detailToleranceOf(agent)), radius, kOutlineShare * agent.radius),
      removed);
  if (!region.empty()) {
    removed = whereBodyTouches(region, layer, groundMesh, faces, agent);
    if (!removed.empty()) region = subtract(region, removed);
  }
  // Rounding leaves specks where many arcs cross.
  std::erase_if(region, [](const Ring& ring) { return std::abs(signedArea(ring)) < kShortest * kShortest; });
  // A layer that is cut short may hold the border of ground that is standable next door.
  if (region.empty() && whole) return {};
  return {std::move(region), clippedTo(layer.core, borders), std::move(plugs)};
}

}  // namespace navbake
