#include "bake/runtime/ground/carve.h"

#include <array>
#include <numbers>

#include "bake/runtime/ground/mesh_builder.h"

namespace navbake::runtime {
namespace {

/// No part thinner than this is cut off, in metres. Parts meet to within a far smaller distance.
constexpr double kThinnest = 1e-5;
constexpr double kMeeting = 1e-8;

using Outline = std::vector<Vec3>;

struct Part {
  Outline ring;
  double surcharge = 0;
};

/// Returns what is outside the half plane, and leaves the rest in `ring`. Either may be empty.
Outline cutOff(Outline& ring, const HalfPlane& side) {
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
  ring = std::move(inside);
  return outside;
}

/// A polygon round all that is within `radius` of a border. The sides that cut off the most come first.
std::vector<HalfPlane> sleeveOf(const Border& border, double radius) {
  const Vec2 way = plan(border.to - border.from);
  const Vec2 along = way == Vec2{} ? Vec2{1, 0} : normalized(way);
  std::vector<HalfPlane> sides;
  for (const int degrees : {90, 0, 45, 135, 15, 30, 60, 75, 105, 120, 150, 165}) {
    const double angle = degrees * std::numbers::pi / 180;
    const Vec2 across = along * std::cos(angle) + leftOf(along) * std::sin(angle);
    for (const Vec2 outward : {across, -across}) {
      sides.push_back({outward, std::max(dot(plan(border.from), outward), dot(plan(border.to), outward)) + radius});
    }
  }
  return sides;
}

/// Adds what is outside the convex shape to `parts`, and returns the rest.
Part splitBy(std::span<const HalfPlane> shape, Part part, std::vector<Part>& parts) {
  for (const HalfPlane& side : shape) {
    if (const Outline outside = cutOff(part.ring, side); !outside.empty()) parts.push_back({outside, part.surcharge});
  }
  return part;
}

/// A polygon that is folded is cut along its fan first, or the heights of its parts would be wrong.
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

void keepFromWalls(std::span<const Vec3> whole, std::vector<Part>& parts, const Walls& walls, double radius) {
  const double reach = radius - 2 * kThinnest;
  std::vector<Border> near;
  walls.forEachNear(whole, reach, [&](const Border& border) { near.push_back(border); });
  // A long wall takes away much that the ends of short ones would otherwise cut up.
  std::ranges::stable_sort(near, {}, [](const Border& border) { return -distance(border.from, border.to); });
  for (const Border& border : near) {
    const std::vector<HalfPlane> sleeve = sleeveOf(border, radius);
    for (Part& part : std::exchange(parts, {})) {
      if (walls.isNear(border, part.ring, reach)) {
        splitBy(sleeve, std::move(part), parts);
      } else {
        parts.push_back(std::move(part));
      }
    }
  }
}

void divideAt(std::vector<Part>& parts, const Footprint& area) {
  for (Part& part : std::exchange(parts, {})) {
    std::vector<Part> outside;
    Part inside = splitBy(area.sides, part, outside);
    if (inside.ring.empty() || !boxAround(inside.ring).touches(area.bounds)) {
      parts.push_back(std::move(part));
      continue;
    }
    inside.surcharge += area.surcharge;
    parts.push_back(std::move(inside));
    parts.insert(parts.end(), outside.begin(), outside.end());
  }
}

}  // namespace

Mesh carveMesh(const Mesh& baked, std::span<const Walls> walls, double radius, std::span<const Footprint> areas) {
  MeshBuilder builder(10 * kMeeting);
  std::vector<PolygonId> firstPart{0};
  for (PolygonId id = 0; id < baked.polygons.size(); ++id) {
    MeshFace face = baked.polygons[id];
    const Box3 bounds = boxAround(baked.ring(id));
    const auto isOver = [&](const Footprint& area) {
      return area.appliesIn(face.sector) && area.bounds.touches(bounds);
    };
    std::vector<Part> parts =
        flatPartsOf(baked.ring(id), face.folded && (radius > 0 || std::ranges::any_of(areas, isOver)));
    if (radius > 0) keepFromWalls(baked.ring(id), parts, walls[face.sector], radius);
    for (const Footprint& area : areas) {
      if (isOver(area)) divideAt(parts, area);
    }
    for (const Part& part : parts) {
      face.surcharge = part.surcharge;
      const PolygonId added = builder.add(part.ring, face);
      for (PolygonId other = firstPart[id]; other < added; ++other) builder.join(other, added, kFreeSide, kFreeSide);
    }
    firstPart.push_back(firstPart[id] + static_cast<PolygonId>(parts.size()));
  }
  std::vector<PolygonId> joinedTo(baked.polygons.size(), kNone);
  for (PolygonId id = 0; id < baked.polygons.size(); ++id) {
    for (SideId at = baked.polygons[id].firstSide; at < baked.polygons[id].endSide; ++at) {
      const MeshSide& side = baked.sides[at];
      if (side.beyond == kNone || side.beyond < id || std::exchange(joinedTo[side.beyond], id) == id) continue;
      for (PolygonId own = firstPart[id]; own < firstPart[id + 1]; ++own) {
        for (PolygonId other = firstPart[side.beyond]; other < firstPart[side.beyond + 1]; ++other) {
          builder.join(own, other, side.edge, baked.sides[side.twin].edge);
        }
      }
    }
  }
  return std::move(builder).finish();
}

}  // namespace navbake::runtime
