#include "bake/tools/export/divide_mesh.h"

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

}  // namespace navbake
