#include "bake/tools/export/divide_mesh.h"

#include <numeric>

#include "bake/core/box_tree.h"
#include "bake/runtime/ground/carve.h"
#include "bake/runtime/ground/mesh_edits.h"

namespace navbake {
namespace {

void addPartsOf(const runtime::Mesh& whole, runtime::PolygonId id, Vec2 origin, double width, runtime::Mesh& divided) {
  const Box2 box = plan(boxAround(whole.ring(id)));
  const auto lineAt = [&](double offset) { return std::lround(std::floor(offset / width)); };
  const bool isCut = lineAt(box.lo.x - origin.x) != lineAt(box.hi.x - origin.x) ||
                     lineAt(box.lo.y - origin.y) != lineAt(box.hi.y - origin.y);
  const std::vector<runtime::Part> flat = runtime::flatPartsOf(whole.ring(id), isCut && whole.polygons[id].folded);
  for (long row = lineAt(box.lo.y - origin.y); row <= lineAt(box.hi.y - origin.y); ++row) {
    for (long column = lineAt(box.lo.x - origin.x); column <= lineAt(box.hi.x - origin.x); ++column) {
      const Vec2 corner = origin + Vec2{static_cast<double>(column), static_cast<double>(row)} * width;
      std::vector<runtime::Part> parts = flat;
      runtime::keepWithin(parts, {corner, corner + Vec2{width, width}});
      for (const runtime::Part& part : parts) addPolygon(divided, part.ring, whole.polygons[id]);
    }
  }
}

using Corners = std::vector<runtime::SideId>;

constexpr std::size_t kMostCorners = 6;

/// Of the first `choices` corners, the start of a short diagonal that spans `span` sides, and leaves neither part a
/// mere row of corners.
std::optional<std::size_t> diagonalOf(const runtime::Mesh& mesh, const Corners& corners, std::size_t span,
                                      std::size_t choices) {
  const auto at = [&](std::size_t i) { return mesh.rightOf(corners[i % corners.size()]); };
  std::optional<std::size_t> best;
  double least = kInfinity;
  for (std::size_t i = 0; i < choices; ++i) {
    const Vec2 chord = at(i + span) - at(i);
    const double before = -cross(chord, at(i + span / 2) - at(i));
    const double after = cross(chord, at(i + (span + corners.size()) / 2) - at(i));
    if (length(chord) >= least || std::min(before, after) <= 3 * runtime::kFileRounding * length(chord)) continue;
    least = length(chord);
    best = i;
  }
  return best;
}

}  // namespace

runtime::Mesh dividedByGrid(const runtime::Mesh& mesh, Vec2 origin, double width) {
  runtime::Mesh divided;
  for (runtime::PolygonId id = 0; id < mesh.polygons.size(); ++id) {
    if (!mesh.ring(id).empty()) addPartsOf(mesh, id, origin, width, divided);
  }
  std::vector<Box3> boxes;
  boxes.reserve(divided.polygons.size());
  for (runtime::PolygonId id = 0; id < divided.polygons.size(); ++id) boxes.push_back(boxAround(divided.ring(id)));
  const BoxTree tree(boxes);
  for (runtime::PolygonId id = 0; id < divided.polygons.size(); ++id) {
    const runtime::MeshFace& own = mesh.polygons[divided.polygons[id].origin];
    const std::span sides = std::span(mesh.sides).subspan(own.firstSide, own.endSide - own.firstSide);
    tree.forEach(column(plan(boxes[id]).grown(runtime::kPartsMeet)), [&](runtime::PolygonId other) {
      if (other <= id) return;
      if (divided.polygons[other].origin == own.origin) {
        joinPolygons(divided, id, other, runtime::kFreeSide, runtime::kFreeSide, runtime::kPartsMeet);
      } else if (const auto side = std::ranges::find(sides, divided.polygons[other].origin, &runtime::MeshSide::beyond);
                 side != sides.end()) {
        joinPolygons(divided, id, other, side->edge, mesh.sides[side->twin].edge, runtime::kPartsMeet);
      }
    });
  }
  for (runtime::PolygonId id = 0; id < divided.polygons.size(); ++id) weld(divided, id);
  return divided;
}

std::vector<Corners> hexagonsOf(const runtime::Mesh& mesh, runtime::PolygonId polygon) {
  std::vector<Corners> parts{Corners(mesh.ring(polygon).size())};
  std::iota(parts[0].begin(), parts[0].end(), mesh.polygons[polygon].firstSide);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    while (parts[i].size() > kMostCorners) {
      Corners& corners = parts[i];
      std::size_t span = corners.size() / 2;
      // Detour too takes heights from a fan, so a folded polygon keeps its first corner in every part.
      const std::size_t choices = mesh.polygons[polygon].folded ? 1 : corners.size();
      while (span > 1 && !diagonalOf(mesh, corners, span, choices)) --span;
      const std::size_t first = span > 1 ? diagonalOf(mesh, corners, span, choices).value_or(0) : 0;
      if (span == 1) span = corners.size() / 2;
      std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(first));
      const auto end = corners.begin() + static_cast<std::ptrdiff_t>(span);
      Corners cut(corners.begin(), end + 1);
      corners.erase(corners.begin() + 1, end);
      parts.push_back(std::move(cut));
    }
  }
  return parts;
}

}  // namespace navbake
