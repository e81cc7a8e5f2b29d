#include "bake/surface/steep.h"

#include <algorithm>

#include "bake/core/lists.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// A crossing longer than this many steps' height, on either side, is no longer a stride.
constexpr double kLongestCrossing = 3;
constexpr double kStripWidth = 1;  // metres
/// Of one piece. Those of a longer one are wider.
constexpr double kMostStrips = 1024;

/// Probes onward from `from`, widening `heights`. Returns whether walkable ground comes before they exceed a step.
bool reachesFooting(Vec2 from, Vec2 heading, Interval& heights, const AgentProfile& agent, const Collision& collision,
                    bool mayTurn = true) {
  const double limit = agent.step + kHeightSlack;
  const double spacing = agent.radius / 20;
  // A face that falls into a wider gap is part of it, since a foot would slide in.
  const double joint = crackOf(agent) / 4;
  double gap = 0;
  const int probes = static_cast<int>((kLongestCrossing * agent.step + joint) / spacing) + 1;
  for (int i = 0; i < probes && gap <= joint; ++i) {
    // From well above what is allowed, so that ground which rises too far is seen, and not a floor under it.
    const double top = heights.lo + limit + std::min(0.25, (agent.height - agent.step) / 2);
    const Vec3 origin = atHeight(from + heading * (i * spacing + 0.001), top);
    const auto hit = collision.castRay(origin, {0, 0, -1}, top - (heights.hi - limit));
    if (!hit || hit->normal.z <= 0) {
      gap += spacing;
      continue;
    }
    gap = 0;
    heights = heights.with({top - hit->distance, top - hit->distance});
    if (heights.size() > limit) return false;
    if (hit->normal.z >= leastWalkableUpward(agent)) return true;
  }
  // It has run along a groove that meets this one, so the footing is to the side.
  return mayTurn && gap <= joint && std::ranges::any_of(std::array{45, -45}, [&](double degrees) {
           Interval aside = heights;
           const bool reached = reachesFooting(from, turned(heading, radians(degrees)), aside, agent, collision, false);
           if (reached) heights = aside;
           return reached;
         });
}

}  // namespace

bool canStepAcross(const Piece& piece, const AgentProfile& agent, const Collision& collision) {
  const Vec2 uphill = normalized(piece.plane.gradient);
  const Vec2 middle = meanCorner(piece.outline);
  const double across = length(boxAround(piece.outline).size());
  // The lines of steepest descent through the middle and near each corner, as far as they stay on the piece.
  InlineVector<Segment, Convex::kCapacity + 1> falls;
  for (std::size_t i = 0; i <= piece.outline.size(); ++i) {
    const Vec2 sample = i == 0 ? middle : mix(piece.outline[i - 1], middle, 0.1);
    const Vec2 below = sample - uphill * across;
    const Vec2 above = sample + uphill * across;
    const Interval span = spanInside(piece.outline, below, above);
    if (span.empty()) return false;
    falls.push_back({mix(below, above, span.lo), mix(below, above, span.hi)});
    if (piece.plane.at(falls.back().to) - piece.plane.at(falls.back().from) > agent.step + kHeightSlack) return false;
  }
  return std::ranges::all_of(falls, [&](const Segment& fall) {
    Interval heights{piece.plane.at(fall.from), piece.plane.at(fall.to)};
    return reachesFooting(fall.to, uphill, heights, agent, collision) &&
           reachesFooting(fall.from, -uphill, heights, agent, collision);
  });
}

std::vector<Convex> crossableParts(const Piece& piece, const std::function<bool(const Piece&)>& isCrossable) {
  const Vec2 level = leftOf(normalized(piece.plane.gradient));
  const auto placeOf = [&](Vec2 p) { return dot(p, level); };
  const auto [first, last] = std::ranges::minmax(piece.outline, {}, placeOf);
  const Interval whole{placeOf(first), placeOf(last)};
  const auto stripOver = [&](Interval span) {
    Convex strip = piece.outline;
    clip(strip, [&](Vec2 p) { return placeOf(p) - span.lo; });
    clip(strip, [&](Vec2 p) { return span.hi - placeOf(p); });
    return strip;
  };
  double width = kStripWidth;
  while (whole.size() > width * kMostStrips) width *= 2;
  std::vector<Interval> spans;
  Piece strip = piece;
  for (Interval span{whole.lo, whole.lo}; span.hi < whole.hi;) {
    // Cuts are fixed in the world, so that tiles agree on them, and leave no sliver at either end.
    span = {span.hi, (std::floor(span.hi / width + 0.5) + 1) * width};
    if (span.hi > whole.hi - width / 2) span.hi = whole.hi;
    strip.outline = stripOver(span);
    if (isCrossable(strip)) spans.push_back(span);
  }
  unite(spans, 0);
  return listOf(spans, stripOver);
}

}  // namespace navbake
