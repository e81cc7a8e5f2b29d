#include "bake/surface/split_cells.h"

#include <algorithm>
#include <array>

#include "bake/core/parallel.h"
#include "bake/geometry/region.h"

namespace navbake {
namespace {

using Corners = std::vector<Vec3>;

/// Points nearer than this to a line are on it, in metres.
constexpr double kOnLine = 1e-8;

/// Whether a segment passes through the inside of a convex polygon, clear of its outline.
bool crosses(const Segment& cut, const Corners& polygon) {
  return spanInside(polygon, cut.from, cut.to, -kThinnestSplit / 8).size() * distance(cut.from, cut.to) >
         kThinnestSplit / 8;
}

/// Nothing if either half would be too thin.
std::optional<std::array<Corners, 2>> halvesOf(const Corners& polygon, const Segment& cut) {
  const Vec2 direction = normalized(cut.to - cut.from);
  auto sides = listOf(polygon, [&](Vec3 corner) { return cross(direction, plan(corner) - cut.from); });
  if (std::ranges::max(sides) < kThinnestSplit || std::ranges::min(sides) > -kThinnestSplit) return std::nullopt;
  std::ranges::replace_if(sides, [](double side) { return std::abs(side) < kOnLine; }, 0.0);
  std::array<Corners, 2> halves;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const std::size_t j = nextIndex(i, polygon.size());
    if (sides[i] >= 0) halves[0].push_back(polygon[i]);
    if (sides[i] <= 0) halves[1].push_back(polygon[i]);
    if (sides[i] * sides[j] >= 0) continue;
    for (Corners& half : halves) half.push_back(mix(polygon[i], polygon[j], sides[i] / (sides[i] - sides[j])));
  }
  return halves;
}

/// A polygon's heights are those of the fan from its first corner, so only a flat one can be cut without changing them.
std::vector<Corners> flatPartsOf(const Corners& polygon) {
  constexpr double kFlat = 0.001;  // metres
  const Vec3 normal = areaNormalOf(polygon);
  const auto isInPlane = [&](Vec3 corner) { return std::abs(dot(corner - polygon[0], normal)) <= kFlat * normal.z; };
  if (std::ranges::all_of(polygon, isInPlane)) return {polygon};
  std::vector<Corners> parts;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    Corners triangle{polygon[0], polygon[i - 1], polygon[i]};
    if (signedArea(triangle) > kOnLine) parts.push_back(std::move(triangle));
  }
  return parts;
}

void splitInto(std::vector<Corners>& parts, Corners polygon, std::vector<Segment> cuts) {
  std::erase_if(cuts, [&](const Segment& cut) { return !crosses(cut, polygon); });
  if (cuts.empty() && polygon.size() > kMostCellCorners) {
    cuts.push_back({plan(polygon[0]), plan(polygon[polygon.size() / 2])});
  }
  while (!cuts.empty()) {
    // The middle one keeps the recursion shallow, since neighbours in the list are neighbours on the ground.
    const auto middle = cuts.begin() + std::ssize(cuts) / 2;
    auto halves = halvesOf(polygon, *middle);
    cuts.erase(middle);
    if (!halves) continue;
    for (Corners& half : *halves) splitInto(parts, std::move(half), cuts);
    return;
  }
  parts.push_back(std::move(polygon));
}

/// The stretch of `line` along which the polygon's outline runs the same way, as distances from its start.
Interval stretchAlong(const Corners& polygon, const Segment& line) {
  constexpr double kSameLine = 10 * kOnLine;
  const Vec2 along = normalized(line.to - line.from);
  Interval stretch{kInfinity, -kInfinity};
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = plan(polygon[i]) - line.from;
    const Vec2 b = plan(polygon[nextIndex(i, polygon.size())]) - line.from;
    const Interval shared = Interval{dot(a, along), dot(b, along)}.within({0, distance(line.from, line.to)});
    const Vec2 side = normalized(b - a);
    // A side at right angles shares a speck by rounding, and its line passes through that speck from however far.
    if (shared.size() <= 0 || dot(side, along) < 0.5) continue;
    if (std::max(std::abs(cross(side, along * shared.lo - a)), std::abs(cross(side, along * shared.hi - a))) >
        kSameLine) {
      continue;
    }
    stretch = {std::min(stretch.lo, shared.lo), std::max(stretch.hi, shared.hi)};
  }
  return stretch;
}

class CellSplitter {
 public:
  CellSplitter(const Surface& surface, std::span<const Divide> divides) : surface_(surface) {
    const BoxTree tree = BoxTree::of(divides, [](const Divide& divide) { return boxAround(divide.from, divide.to); });
    auto parts =
        parallelMap(surface.cells().size(), [&](std::size_t i) { return partsOf(surface.cells()[i], divides, tree); });
    for (auto& list : parts) {
      first_.push_back(static_cast<CellId>(cells_.size()));
      for (Corners& corners : list) cells_.push_back({.corners = std::move(corners)});
    }
    first_.push_back(static_cast<CellId>(cells_.size()));
    tree_ = BoxTree::of(cells_, [](const Cell& cell) { return boxAround(cell.corners); });
  }

  std::vector<Cell> run() && {
    for (CellId whole = 0; whole < surface_.cells().size(); ++whole) {
      for (const Passage& passage : surface_.cells()[whole].passages) {
        if (!isSplit(whole) && !isSplit(passage.to)) {
          cells_[first_[whole]].passages.push_back({first_[passage.to], passage.right, passage.left});
        } else if (passage.to > whole) {
          joinAlong({passage.right, passage.left}, whole, passage.to);
        }
      }
      for (CellId part = first_[whole]; isSplit(whole) && part < first_[whole + 1]; ++part) joinToSiblings(part, whole);
    }
    return std::move(cells_);
  }

 private:
  [[nodiscard]] std::vector<Corners> partsOf(const Cell& cell, std::span<const Divide> divides,
                                             const BoxTree& tree) const {
    const double gap = sameFloorGap(surface_.agent());
    const Box3 box = boxAround(cell.corners);
    std::vector<Segment> cuts;
    for (const std::uint32_t i : tree.touching(column(plan(box), box.lo.z - gap, box.hi.z + gap))) {
      const Segment cut{plan(divides[i].from), plan(divides[i].to)};
      if (!crosses(cut, cell.corners) || !halvesOf(cell.corners, cut)) continue;
      const Vec3 inside = mix(divides[i].from, divides[i].to, spanInside(cell.corners, cut.from, cut.to).middle());
      if (std::abs(fanHeight(cell.corners, plan(inside)) - inside.z) < gap) cuts.push_back(cut);
    }
    if (cuts.empty()) return {cell.corners};
    std::vector<Corners> parts;
    for (Corners& flat : flatPartsOf(cell.corners)) splitInto(parts, std::move(flat), cuts);
    return parts;
  }

  [[nodiscard]] bool isSplit(CellId whole) const { return first_[whole + 1] - first_[whole] > 1; }

  /// Calls visit(part) for the parts of a cell that come near a segment.
  template <class Visit>
  void forEachPartNear(CellId whole, const Segment& line, Visit visit) const {
    const Interval heights = heightsOf(surface_.cells()[whole].corners);
    const Box3 near = column(boxAround(line.from, line.to), heights.lo, heights.hi).grown(kThinnestSplit);
    for (const CellId part : tree_.touching(near)) {
      if (part >= first_[whole] && part < first_[whole + 1]) visit(part);
    }
  }

  /// Joins a part to those of `beyond` along a stretch of its outline.
  void joinPart(CellId part, const Segment& line, CellId beyond) {
    const Vec2 back = normalized(line.from - line.to);
    forEachPartNear(beyond, line, [&](CellId other) {
      const Interval shared = stretchAlong(cells_[other].corners, {line.to, line.from});
      if (other <= part || shared.size() < 100 * kOnLine) return;
      const Vec2 a = line.to + back * shared.hi;
      const Vec2 b = line.to + back * shared.lo;
      addPassage(cells_[part], other, a, b);
      addPassage(cells_[other], part, b, a);
    });
  }

  void joinAlong(const Segment& line, CellId whole, CellId beyond) {
    const Vec2 along = normalized(line.to - line.from);
    forEachPartNear(whole, line, [&](CellId part) {
      const Interval own = stretchAlong(cells_[part].corners, line);
      if (own.size() > 0) joinPart(part, {line.from + along * own.lo, line.from + along * own.hi}, beyond);
    });
  }

  void joinToSiblings(CellId part, CellId whole) {
    const Corners& corners = cells_[part].corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      joinPart(part, {plan(corners[i]), plan(corners[nextIndex(i, corners.size())])}, whole);
    }
  }

  const Surface& surface_;
  std::vector<Cell> cells_;
  std::vector<CellId> first_;  // the first part of each whole cell, and then the count of parts
  BoxTree tree_;
};

}  // namespace

std::vector<Cell> splitCells(const Surface& surface, std::span<const Divide> divides) {
  return CellSplitter(surface, divides).run();
}

}  // namespace navbake
