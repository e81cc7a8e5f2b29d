#include "bake/runtime/ground/carve.h"

#include "bake/runtime/ground/walls.h"

namespace navbake::runtime {
namespace {

/// No part thinner than this is cut off, in metres. A corner that is far closer to a cut lies on it.
constexpr double kThinnest = 1e-5;
constexpr double kMeeting = 1e-8;

using Outline = std::vector<Vec3>;

/// Returns what is outside the half space, and leaves the rest in `ring`. Either may be empty.
Outline cutOff(Outline& ring, const HalfSpace& side) {
  double least = kInfinity;
  double most = -kInfinity;
  for (const Vec3 corner : ring) {
    least = std::min(least, side.excess(corner));
    most = std::max(most, side.excess(corner));
  }
  if (most <= kThinnest) return {};
  if (least >= -kThinnest) return std::exchange(ring, {});
  Outline inside;
  Outline outside;
  inside.reserve(ring.size() + 1);
  outside.reserve(ring.size() + 1);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 next = ring[nextIndex(i, ring.size())];
    const double here = side.excess(ring[i]);
    const double there = side.excess(next);
    if (here <= kMeeting) inside.push_back(ring[i]);
    if (here >= -kMeeting) outside.push_back(ring[i]);
    if (std::min(here, there) < -kMeeting && std::max(here, there) > kMeeting) {
      outside.push_back(inside.emplace_back(mix(ring[i], next, here / (here - there))));
    }
  }
  // A level cut may cross a ring that is not quite flat more than twice.
  if (inside.size() + outside.size() > ring.size() + 4 && side.outward.z != 0) return {};
  ring = std::move(inside);
  return outside;
}

/// A polygon round all that is within `radius` of a border. The sides that cut off the most come first.
std::vector<HalfSpace> sleeveOf(const Border& border, double radius) {
  const Vec2 way = plan(border.to - border.from);
  const Vec2 along = way == Vec2{} ? Vec2{1, 0} : normalized(way);
  std::vector<HalfSpace> sides;
  for (const int degrees : {90, 0, 45, 135, 15, 30, 60, 75, 105, 120, 150, 165}) {
    const Vec2 across = turned(along, radians(degrees));
    for (const Vec2 outward : {across, -across}) {
      sides.push_back(
          {atHeight(outward, 0), std::max(dot(plan(border.from), outward), dot(plan(border.to), outward)) + radius});
    }
  }
  return sides;
}

/// Adds what is outside the convex shape to `parts`, and returns the rest.
Part splitBy(std::span<const HalfSpace> shape, Part part, std::vector<Part>& parts) {
  for (const HalfSpace& side : shape) {
    if (Outline outside = cutOff(part.ring, side); !outside.empty()) {
      parts.push_back({std::move(outside), part.surcharge});
    }
  }
  return part;
}

}  // namespace

std::vector<Part> flatPartsOf(std::span<const Vec3> ring, bool folded) {
  if (!folded) return {{{ring.begin(), ring.end()}}};
  std::vector<Part> parts{{{ring[0], ring[1]}}};
  for (std::size_t i = 2; i < ring.size(); ++i) {
    Outline& part = parts.back().ring;
    part.push_back(ring[i]);
    // A row of corners in line with the first has no area, and stays with its neighbour.
    const double thinnest = 3 * kFileRounding * distance(ring[0], ring[i]);
    const double rest = cross(plan(ring[i] - ring[0]), plan(ring.back() - ring[0]));
    if (i + 1 < ring.size() && signedArea(part) > thinnest && rest > thinnest) parts.push_back({{ring[0], ring[i]}});
  }
  return parts;
}

void keepWithin(std::vector<Part>& parts, const Box2& box) {
  const Footprint column = Footprint::ofBox(navbake::column(box));
  for (Part& part : parts) {
    for (const HalfSpace& side : std::span(column.sides).first(4)) cutOff(part.ring, side);
  }
  std::erase_if(parts, [](const Part& part) { return part.ring.empty(); });
}

void keepFromWalls(std::vector<Part>& parts, std::span<const Border> borders, const AgentProfile& agent,
                   double radius) {
  for (const Border& border : borders) {
    std::vector<HalfSpace> sleeve;
    for (Part& part : std::exchange(parts, {})) {
      if (!isNear(border, part.ring, agent, radius - 2 * kThinnest)) {
        parts.push_back(std::move(part));
        continue;
      }
      if (sleeve.empty()) sleeve = sleeveOf(border, radius);
      splitBy(sleeve, std::move(part), parts);
    }
  }
}

void divideAt(std::vector<Part>& parts, const Footprint& footprint) {
  for (Part& part : std::exchange(parts, {})) {
    const std::size_t before = parts.size();
    Part inside = boxAround(part.ring).touches(footprint.bounds) ? splitBy(footprint.sides, part, parts) : Part{};
    inside.surcharge += footprint.surcharge;
    if (inside.ring.empty()) {
      parts.resize(before);
      parts.push_back(std::move(part));
    } else if (inside.surcharge < kInfinity) {
      parts.push_back(std::move(inside));
    }
  }
}

}  // namespace navbake::runtime
