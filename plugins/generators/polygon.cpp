// Each cell is a node. A route passes through the middle of the side that two cells share, unless the straight line
// does nearly as well.
#include "plugins/built_in.h"

#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// The middle of the cell, or failing that a point near it that is on walkable ground and not over a crack or a bevel.
Vec3 standingPointOf(CellId cell, const Context& context) {
  const Surface& surface = context.surface;
  const std::vector<Vec3>& corners = surface.cells()[cell].corners;
  const Vec2 middle = plan(centroid(corners));
  // Toward each corner in turn, and on a grate at many distances.
  for (const double share : {0.0, 0.4, 0.23, 0.11, 0.31, 0.05, 0.53, 0.17, 0.67}) {
    for (const Vec3 corner : std::span(corners).first(share == 0 ? 1 : corners.size())) {
      const Vec3 point = surface.spotIn(cell, mix(middle, plan(corner), share)).position;
      const Piece* piece = surface.ground().pieceAt(point, surface.agent().step / 2 + 0.001);
      if (piece == nullptr || piece->footing != Footing::kWalkable) continue;
      // A rounded position must not fall on the far side of a step.
      const double inset = 0.002;
      if (!spanInside(piece->outline, plan(point), plan(point), -inset).empty() &&
          (context.sector.objects[piece->object].trapdoor ||
           context.collision.castRay(raised(point, inset), {0, 0, -1}, 2 * inset))) {
        return point;
      }
    }
  }
  return surface.spotIn(cell, middle).position;
}

/// Whether the straight line between two nodes goes through their passage, clear of its ends.
bool leadsThrough(Vec2 from, Vec2 to, const Passage& passage) {
  const double right = cross(to - from, passage.right - from);
  const double left = cross(to - from, passage.left - from);
  return right < 0 && left > 0 && std::min(-right, left) > 0.1 * (left - right);
}

class PolygonGenerator : public Generator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"polygon", "Convex polygons, joined where two share a side", {}};
  }

  [[nodiscard]] bool makesNodeOfEachCell() const override { return true; }

  [[nodiscard]] Candidates generate(const Context& context) const override {
    const Surface& surface = context.surface;
    Candidates result;
    result.nodes = parallelMap(surface.cells().size(), [&](std::size_t i) {
      return Node{.position = standingPointOf(static_cast<CellId>(i), context), .polygon = surface.cells()[i].corners};
    });
    result.edges = parallelCollect<EdgeCandidate>(result.nodes.size(), [&](std::size_t i, auto& edges) {
      const auto from = static_cast<CellId>(i);
      for (const Passage& passage : surface.cells()[from].passages) {
        if (passage.to < from) continue;
        Edge edge{.to = passage.to};
        if (!leadsThrough(plan(result.nodes[from].position), plan(result.nodes[passage.to].position), passage)) {
          edge.vias.push_back(surface.spotIn(from, mix(passage.right, passage.left, 0.5)).position);
        }
        edges.push_back({from, std::move(edge), true});
      }
    });
    return result;
  }
};

}  // namespace

std::unique_ptr<const Generator> makePolygonGenerator() { return std::make_unique<PolygonGenerator>(); }

}  // namespace navbake
