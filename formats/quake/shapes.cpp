// A patch is divided as Quake 3 divides it for collision, until no chord strays 16 units, so that the agent meets what
// the game's player does.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/quake/entity.h"
#include "formats/scene/add_polygon.h"

namespace navbake::quake {
namespace {

/// In the map's units. A brush that reaches so far is open on one side.
constexpr double kEndless = 1 << 22;
/// Corners that are nearer are one. A compiled map holds its planes as floats.
constexpr double kSameCorner = 0.02;

/// Where a side's plane is inside all the others, counter-clockwise from its front.
std::vector<Vec3> faceOf(const Side& side, std::span<const Side> sides) {
  const Vec3 u =
      normalized(cross(side.normal, std::abs(side.normal.z) < 0.5 ? Vec3{0, 0, 1} : Vec3{1, 0, 0})) * (2 * kEndless);
  const Vec3 v = cross(side.normal, u);
  const Vec3 centre = side.normal * side.distance;
  std::vector<Vec3> face{centre - u - v, centre + u - v, centre + u + v, centre - u + v};
  std::vector<Vec3> kept;
  for (const Side& other : sides) {
    if (dot(other.normal, side.normal) > 1 - 1e-12 && std::abs(other.distance - side.distance) < 1e-6) {
      if (&other < &side) return {};  // a side that is given twice
      continue;
    }
    kept.clear();
    for (std::size_t i = 0; i < face.size(); ++i) {
      const Vec3 next = face[(i + 1) % face.size()];
      const double from = dot(face[i], other.normal) - other.distance;
      const double to = dot(next, other.normal) - other.distance;
      if (from <= 0) kept.push_back(face[i]);
      if ((from <= 0) != (to <= 0)) kept.push_back(mix(face[i], next, from / (from - to)));
    }
    face.swap(kept);
  }
  return face;
}

/// The same for all faces that share it, and on the editor's grid if it is nearly so.
Vec3 welded(Vec3 corner, std::vector<Vec3>& known) {
  const auto found = std::ranges::find_if(
      known, [&](Vec3 other) { return dot(other - corner, other - corner) < kSameCorner * kSameCorner; });
  if (found != known.end()) return *found;
  const auto snapped = [](double x) {
    return std::abs(x - std::round(x)) < kSameCorner / 2 ? std::round(x) : std::round(x * 1024) / 1024;
  };
  return known.emplace_back(Vec3{snapped(corner.x), snapped(corner.y), snapped(corner.z)});
}

/// Divides each row of a grid, which is a chain of quadratic curves, and returns the grid's columns as its rows.
std::vector<std::vector<Vec3>> dividedAndTurned(const std::vector<std::vector<Vec3>>& rows) {
  constexpr double kFlatEnough = 16;  // units: Quake 3 collides with chords that stray this far
  std::vector<std::vector<Vec3>> columns;
  for (std::size_t first = 0; first + 2 < rows[0].size(); first += 2) {
    double stray = 0;
    for (const auto& row : rows) {
      stray = std::max(stray, distance(row[first + 1], mix(row[first], row[first + 2], 0.5)) / 2);
    }
    int chords = 1;
    while (stray >= kFlatEnough * chords * chords && chords < 16) chords *= 2;
    for (int i = first == 0 ? 0 : 1; i <= chords; ++i) {
      const double t = static_cast<double>(i) / chords;
      auto& column = columns.emplace_back();
      for (const auto& row : rows) {
        column.push_back(row[first] * ((1 - t) * (1 - t)) + row[first + 1] * (2 * t * (1 - t)) +
                         row[first + 2] * (t * t));
      }
    }
  }
  return columns;
}

}  // namespace

Matter matterOfContents(std::uint32_t contents) {
  constexpr std::uint32_t kSolid = 0x1;
  constexpr std::uint32_t kLavaOrSlime = 0x8 | 0x10;
  constexpr std::uint32_t kWater = 0x20;
  constexpr std::uint32_t kPlayerClip = 0x10000;
  if ((contents & (kSolid | kPlayerClip)) != 0) return Matter::kSolid;
  if ((contents & kLavaOrSlime) != 0) return Matter::kHazard;
  return (contents & kWater) != 0 ? Matter::kWater : Matter::kEmpty;
}

std::optional<std::string> shapeBrush(std::span<const Side> sides, Piece& piece) {
  std::vector<Vec3> known;
  std::vector<Triangle> triangles;
  std::size_t faces = 0;
  double topmost = -kInfinity;
  for (const Side& side : sides) {
    if (!isFinite(side.normal) || side.normal == Vec3{} || !std::isfinite(side.distance)) {
      return "a face's points lie in one line";
    }
    std::vector<Vec3> face = faceOf(side, sides);
    if (std::ranges::any_of(face, [](Vec3 p) { return length(p) > kEndless; })) return "it is open on one side";
    for (Vec3& corner : face) corner = welded(corner, known);
    face.erase(std::ranges::unique(face).begin(), face.end());
    if (face.size() > 1 && face.front() == face.back()) face.pop_back();
    if (face.size() < 3) continue;
    ++faces;
    addPolygon(face, 0, triangles);
    if (std::exchange(topmost, std::max(topmost, side.normal.z)) < side.normal.z) piece.texture = side.texture;
  }
  if (faces < 4) return "it has no volume";
  piece.triangles = std::move(triangles);
  return std::nullopt;
}

std::optional<std::string> shapePatch(std::span<const Vec3> points, std::size_t width, Piece& piece) {
  if (width < 3 || width % 2 == 0 || points.size() / width < 3 || points.size() / width % 2 == 0) {
    return "it does not have an odd number of control points, 3 or more, each way";
  }
  if (!std::ranges::all_of(points, [](Vec3 p) { return length(p) < kEndless; })) {
    return "a control point is out of range";
  }
  std::vector<std::vector<Vec3>> grid;
  for (; points.size() >= width; points = points.subspan(width)) {
    grid.emplace_back(points.begin(), points.first(width).end());
  }
  grid = dividedAndTurned(dividedAndTurned(grid));
  for (std::size_t row = 1; row < grid.size(); ++row) {
    for (std::size_t i = 1; i < grid[row].size(); ++i) {
      for (const Triangle& triangle : {Triangle{grid[row - 1][i - 1], grid[row][i], grid[row - 1][i]},
                                       Triangle{grid[row - 1][i - 1], grid[row][i - 1], grid[row][i]}}) {
        if (length(triangle.areaNormal()) > kSameCorner) piece.triangles.push_back(triangle);
      }
    }
  }
  return std::nullopt;
}

}  // namespace navbake::quake
