#include "bake/surface/shrink.h"

#include "bake/geometry/offset.h"
#include "bake/geometry/region_index.h"
#include "bake/surface/body_clearance.h"

namespace navbake {
namespace {

Region unitedPieces(const Sheet& sheet, const Patchwork& patchwork, const AgentProfile& agent) {
  std::vector<Segment> sides;
  sides.reserve(5 * sheet.pieces.size());
  for (const std::uint32_t index : sheet.pieces) {
    const Ring& ring = patchwork.rims[index].outline;
    for (std::size_t i = 0; i < ring.size(); ++i) sides.push_back({ring[i], ring[nextIndex(i, ring.size())]});
  }
  const Region rings = smoothed(linkSides(sides), kGridSpacing);
  return subtract(grownRings(rings, kWeld), barriersWithin(sheet, patchwork, agent));
}

bool isSmallHole(const Ring& ring) {
  const Vec2 size = boxAround(ring).size();
  if (std::max(size.x, size.y) > kCrackCrossing || signedArea(ring) > 0) return false;
  return std::ranges::all_of(ring, [&](Vec2 a) {
    return std::ranges::all_of(ring, [&](Vec2 b) { return distance(a, b) <= kCrackCrossing; });
  });
}

/// Fills the holes that are left where cracks meet. A hole with a wall in it is a pole.
void fillCrackCrossings(Region& open, const std::vector<Border>& borders) {
  if (std::ranges::none_of(open, isSmallHole)) return;
  const BoxTree walls = BoxTree::of(borders, [](const Border& border) {
    return border.kind == BorderKind::kWall ? boxAround(border.from, border.to) : Box3{};
  });
  std::erase_if(open, [&](const Ring& ring) {
    if (!isSmallHole(ring)) return false;
    const Box2 box = boxAround(ring).grown(kShortest);
    bool walled = false;
    walls.forEach(column(box), [&](std::uint32_t i) {
      walled = walled || (box.contains(plan(borders[i].from)) && box.contains(plan(borders[i].to)));
    });
    return !walled;
  });
}

/// Drops the ledges at the ends of cracks, which bridges and filled holes have closed.
void dropClosedLedges(std::vector<Border>& borders, const Region& open) {
  const auto isShortLedge = [](const Border& border) {
    return border.kind == BorderKind::kLedge && distance(border.from, border.to) <= kCrackCrossing;
  };
  if (std::ranges::none_of(borders, isShortLedge)) return;
  const RegionIndex index(open);
  std::erase_if(borders, [&](const Border& border) {
    const Vec2 outward = -leftOf(normalized(plan(border.to - border.from)));
    return isShortLedge(border) && index.contains(plan(mix(border.from, border.to, 0.5)) + outward * kContact);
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

Standable shrinkSheet(const Sheet& sheet, const Patchwork& patchwork, const Faces& faces, const AgentProfile& agent) {
  std::vector<Border> borders;
  for (const std::uint32_t index : sheet.pieces) {
    borders.insert(borders.end(), patchwork.rims[index].borders.begin(), patchwork.rims[index].borders.end());
  }
  Region open = unitedPieces(sheet, patchwork, agent);
  fillCrackCrossings(open, borders);
  dropClosedLedges(borders, open);
  open = smoothed(open, kSmoothing);
  if (open.empty()) return {};

  // Welding and smoothing may each have moved the outline outward.
  const double radius = agent.radius + kWeld + kSmoothing;
  Region removed;
  const Box2 all = boundsOf(open).grown(radius);
  const Box2 kept = sheet.core.within(all);
  const bool whole = kept.lo == all.lo && kept.hi == all.hi;
  if (!whole) {
    if (kept.empty()) return {};
    removed.push_back(ringOf(all.grown(radius + 1)));
    removed.push_back(ringOf(kept));
    std::ranges::reverse(removed.back());
  }
  Region region = subtract(shrunkRings(open, radius, kOutlineShare * agent.radius), removed);
  if (!region.empty()) {
    removed = whereBodyTouches(region, sheet, patchwork, faces, agent);
    if (!removed.empty()) region = subtract(region, removed);
  }
  // Rounding leaves specks where many arcs cross.
  std::erase_if(region, [](const Ring& ring) { return std::abs(signedArea(ring)) < kShortest * kShortest; });
  // A sheet that is cut short may hold the border of ground that is standable next door.
  if (region.empty() && whole) return {};
  return {std::move(region), clippedTo(sheet.core, borders)};
}

}  // namespace navbake
