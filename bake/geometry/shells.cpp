#include "bake/geometry/shells.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "bake/core/union_find.h"

namespace navbake {
namespace {

/// Each bit of the result depends on all of the input's.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 29U) * 0xBF58476D1CE4E5B9U;
  return bits ^ bits >> 32U;
}

/// Those of opposite sides cancel, and others all but never do.
constexpr std::uint64_t markOfSide(std::uint32_t from, std::uint32_t to) {
  const std::uint64_t mark = scrambled(sideKey(std::min(from, to), std::max(from, to)));
  if (from == to) return 0;
  return from < to ? mark : 0 - mark;
}

/// Numbers points in the order in which they first come. One that is only rounded differently gets the earliest's
/// number.
class Welder {
 public:
  explicit Welder(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 8), kFree) { points_.reserve(expected); }

  std::uint32_t numberOf(const Vec3& point) {
    const Box3 near = Box3{point, point}.grown(kRounding);
    const Cell first = cellOf(near.lo);
    const Cell last = cellOf(near.hi);
    std::uint32_t number = kFree;
    for (Cell cell = first; cell.x <= last.x; ++cell.x) {
      for (cell.y = first.y; cell.y <= last.y; ++cell.y) {
        for (cell.z = first.z; cell.z <= last.z; ++cell.z) {
          for (std::size_t at = firstSlotOf(cell); slots_[at] != kFree; at = slotAfter(at)) {
            const Vec3 other = points_[slots_[at]];
            if (near.touches({other, other})) number = std::min(number, slots_[at]);
          }
        }
      }
    }
    if (number != kFree) return number;
    number = static_cast<std::uint32_t>(points_.size());
    points_.push_back(point);
    file(number);
    if (2 * points_.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), kFree);
      for (std::uint32_t i = 0; i < points_.size(); ++i) file(i);
    }
    return number;
  }

  [[nodiscard]] std::size_t size() const { return points_.size(); }

 private:
  static constexpr std::uint32_t kFree = ~0U;
  static constexpr double kRounding = 5e-4;  // metres
  static constexpr double kCellsAMetre = 200;

  struct Cell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
  };

  /// Round numbers are in the middles of cells.
  static Cell cellOf(Vec3 point) {
    const auto along = [](double value) { return static_cast<std::int64_t>(value * kCellsAMetre + (0x1p32 + 0.5)); };
    return {along(point.x), along(point.y), along(point.z)};
  }

  /// A cell's points all lie between this slot and the next free one.
  [[nodiscard]] std::size_t firstSlotOf(Cell cell) const {
    return scrambled(static_cast<std::uint64_t>(cell.x * 73856093 + cell.y * 19349663 + cell.z)) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t slotAfter(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void file(std::uint32_t number) {
    std::size_t at = firstSlotOf(cellOf(points_[number]));
    while (slots_[at] != kFree) at = slotAfter(at);
    slots_[at] = number;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Vec3> points_;
};

/// Appends the numbers of each triangle's corners, and returns how many points there are.
std::size_t weld(TriangleSpan triangles, std::vector<std::array<std::uint32_t, 3>>& corners) {
  corners.reserve(triangles.size());
  Welder welder(triangles.size() / 2 + 2);
  // Most vertices have come up lately, which saves a search.
  struct Known {
    std::uint32_t vertex = ~0U;
    std::uint32_t number = 0;
  };
  std::vector<Known> recent(std::min<std::size_t>(std::bit_ceil(triangles.size()), 4096));
  const auto numberOf = [&](std::uint32_t vertex) {
    Known& known = recent[vertex & (recent.size() - 1)];
    if (known.vertex != vertex) known = {vertex, welder.numberOf((*triangles.vertices)[vertex])};
    return known.number;
  };
  for (const IndexedTriangle& face : triangles.faces) {
    corners.push_back({numberOf(face.corners[0]), numberOf(face.corners[1]), numberOf(face.corners[2])});
  }
  return welder.size();
}

/// Returns the triangle's area seen from above, which is negative if it faces down.
double addTo(Shell& shell, std::uint32_t number, TriangleSpan triangles) {
  shell.triangles.push_back(number);
  const Triangle& triangle = triangles[number];
  shell.bounds.addBox(triangle.bounds());
  const double shadow = cross(plan(triangle.b - triangle.a), plan(triangle.c - triangle.a)) / 2;
  shell.volume += shadow * ((triangle.a.z + triangle.b.z + triangle.c.z) / 3 - triangles[shell.triangles[0]].a.z);
  return shadow;
}

}  // namespace

Shells shellsOf(TriangleSpan triangles) {
  Shells shells;
  const std::size_t points = weld(triangles, shells.corners);
  UnionFind connected(points);
  for (const auto& [a, b, c] : shells.corners) {
    connected.join(a, b);
    connected.join(a, c);
  }
  constexpr std::uint32_t kNoShell = ~0U;
  std::vector<std::uint32_t> shellOf(points, kNoShell);
  struct Tally {
    std::uint64_t unmatched = 0;  // the sum of the marks of its sides
    std::uint64_t unpaired = 0;   // the same marks, whichever way they run, of which any two cancel
    double shadow = 0;            // the area seen from above, less that seen from below
    double closedVolume = 0;      // when it was last closed
    Interval partVolumes{0, 0};
  };
  std::vector<Tally> tallies;
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const auto& corners = shells.corners[i];
    std::uint32_t& number = shellOf[connected.find(corners[0])];
    if (number == kNoShell) {
      number = static_cast<std::uint32_t>(shells.all.size());
      shells.all.emplace_back();
      tallies.emplace_back();
    }
    auto& [unmatched, unpaired, shadow, closedVolume, partVolumes] = tallies[number];
    shadow += addTo(shells.all[number], i, triangles);
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint64_t mark = markOfSide(corners[k], corners[(k + 1) % 3]);
      unmatched += mark;
      unpaired ^= std::min(mark, 0 - mark);
    }
    if (unmatched != 0) continue;
    const double part = shells.all[number].volume - std::exchange(closedVolume, shells.all[number].volume);
    partVolumes = partVolumes.with({part, part});
  }

  for (std::size_t i = 0; i < shells.all.size(); ++i) {
    Shell& shell = shells.all[i];
    auto& [unmatched, unpaired, shadow, closedVolume, partVolumes] = tallies[i];
    shell.mixed = std::min(-partVolumes.lo, partVolumes.hi) > kLeastVolume;
    shell.closed = unmatched == 0;
    shell.watertight = unpaired == 0;
    if (shell.closed || shadow == 0) continue;
    const double bottom = shell.bounds.lo.z + 0.001;
    for (const std::uint32_t index : shell.triangles) {
      const std::array heights{triangles[index].a.z, triangles[index].b.z, triangles[index].c.z};
      for (std::size_t k = 0; k < 3; ++k) {
        if (heights[k] > bottom || heights[(k + 1) % 3] > bottom) continue;
        unmatched -= markOfSide(shells.corners[index][k], shells.corners[index][(k + 1) % 3]);
      }
    }
    shell.bottomless = unmatched == 0 && shell.bounds.hi.z > bottom;
    shell.volume += shadow * (triangles[shell.triangles[0]].a.z - shell.bounds.lo.z);
  }
  return shells;
}

std::vector<Shell> closedPartsOf(const Shell& shell, const Shells& shells, TriangleSpan triangles) {
  // The marks of a closed run cancel, so their sum is the same after it as before it.
  constexpr std::uint32_t kFree = ~0U;
  std::vector<std::uint64_t> sums(shell.triangles.size() + 1);
  std::vector<std::uint32_t> latest(std::bit_ceil(2 * sums.size()), kFree);  // place of each sum
  std::vector<Shell> parts;
  for (std::uint32_t end = 0, taken = 0; end < sums.size(); ++end) {
    if (end > 0) {
      const auto& [a, b, c] = shells.corners[shell.triangles[end - 1]];
      sums[end] = sums[end - 1] + markOfSide(a, b) + markOfSide(b, c) + markOfSide(c, a);
    }
    std::size_t slot = sums[end] & (latest.size() - 1);
    while (latest[slot] != kFree && sums[latest[slot]] != sums[end]) slot = (slot + 1) & (latest.size() - 1);
    const std::uint32_t first = std::exchange(latest[slot], end);
    if (first == kFree || first < taken || end - first < 4) continue;
    Shell part{.closed = true, .watertight = true};
    for (std::uint32_t i = first; i < end; ++i) addTo(part, shell.triangles[i], triangles);
    taken = end;
    if (part.enclosesSpace()) parts.push_back(std::move(part));
  }
  return parts;
}

std::vector<std::uint32_t> strayFacesOf(const Shell& shell, const Shells& shells, TriangleSpan triangles) {
  // Each triangle has two numbers: twice its place for the way that it faces, and one more for the other way.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sides;  // with the number for which it runs to the greater point
  for (std::uint32_t i = 0; i < shell.triangles.size(); ++i) {
    const auto& corners = shells.corners[shell.triangles[i]];
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [least, most] = std::minmax(corners[k], corners[(k + 1) % 3]);
      if (least != most) sides.emplace_back(sideKey(least, most), 2 * i + (corners[k] == least ? 0 : 1));
    }
  }
  std::ranges::sort(sides);
  UnionFind agreeing(2 * shell.triangles.size());
  for (std::size_t i = 0; i + 1 < sides.size(); i += 2) {
    agreeing.join(sides[i].second, sides[i + 1].second ^ 1U);
    agreeing.join(sides[i].second ^ 1U, sides[i + 1].second);
  }
  std::array<std::vector<std::uint32_t>, 2> ways;  // as the first faces, and the other
  std::array<double, 2> areas{};
  for (std::uint32_t i = 0; i < shell.triangles.size(); ++i) {
    const std::uint32_t way = agreeing.find(2 * i);
    if (way > 1 || way == agreeing.find(2 * i + 1)) return {};
    ways.at(way).push_back(shell.triangles[i]);
    areas.at(way) += length(triangles[shell.triangles[i]].areaNormal());
  }
  return ways.at(areas[0] < areas[1] ? 0 : 1);
}

}  // namespace navbake
