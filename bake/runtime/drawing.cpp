// The ground as a game may show it.
#include <charconv>
#include <numbers>

#include "bake/runtime/queries.h"
#include "bake/runtime/search/query_filter.h"

namespace navbake {
namespace {

constexpr std::uint32_t kUnusableColour = 0x808080;
constexpr std::uint32_t kOutlineColour = 0x101820;
constexpr std::uint32_t kObstacleColour = 0xFF3020;

std::uint32_t debugColourOf(EdgeType type, double cost) {
  const std::string_view text = infoOf(type).colour.substr(1);
  std::uint32_t colour = kUnusableColour;
  if (cost < kInfinity) std::from_chars(text.data(), text.data() + text.size(), colour, 16);
  return colour;
}

Box3 workingBoxOf(const Box3& box, const Frame& frame) {
  const auto bounded = [&](Vec3 corner) { return frame.toWorking(nearestIn(Box3{{}, {}}.grown(1e30), corner)); };
  return boxAround(bounded(box.lo), bounded(box.hi));
}

template <class Visit>
void forEachPartIn(const runtime::QueryFilter& filter, const Box3& box, Visit visit) {
  filter.store().forEachPolygon(box, runtime::kNone, [&](runtime::PolygonId baked) {
    filter.layout().forEachPart(baked, plan(box), [&](runtime::PolygonId part) {
      visit(part, filter.mayStandIn(part) ? filter.rateIn(part) : kInfinity);
    });
  });
}

template <class AddLine>
void drawSolid(const runtime::Prism& solid, AddLine addLine) {
  constexpr int kCircleSides = 24;
  Ring ring = solid.outline;
  if (ring.size() == 1) {
    ring.clear();
    for (int k = 0; k < kCircleSides; ++k) {
      const double angle = 2 * std::numbers::pi * k / kCircleSides;
      ring.push_back(solid.outline[0] + Vec2{std::cos(angle), std::sin(angle)} * solid.rounding);
    }
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    addLine(atHeight(ring[i], solid.bounds.lo.z), atHeight(ring[i], solid.bounds.hi.z), kObstacleColour);
    for (const double height : {solid.bounds.lo.z, solid.bounds.hi.z}) {
      addLine(atHeight(ring[i], height), atHeight(ring[nextIndex(i, ring.size())], height), kObstacleColour);
    }
  }
}

}  // namespace

void forEachPolygonIn(const NavGraph& graph, const Box3& box, const Actor& actor,
                      const std::function<void(const GroundPolygon&)>& visit) {
  const runtime::Store& store = graph.store();
  const runtime::QueryFilter filter(store, actor);
  std::array<std::byte, 4096> room;  // NOLINT(*-member-init): enough for most polygons with no allocation
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::vector<Vec3> corners(&memory);
  forEachPartIn(filter, workingBoxOf(box, store.frame), [&](runtime::PolygonId part, double cost) {
    corners.clear();
    for (const Vec3 corner : filter.mesh().ring(part)) corners.push_back(store.frame.toFile(corner));
    const runtime::MeshFace& face = filter.mesh().polygons[part];
    visit({corners, face.node, face.ground, cost, store.areaNames[face.area], store.sectorNames[face.sector]});
  });
}

void drawGround(const NavGraph& graph, const Box3& box, const Actor& actor, DebugDrawing& drawing) {
  const runtime::Store& store = graph.store();
  const runtime::QueryFilter filter(store, actor);
  const runtime::Mesh& mesh = filter.mesh();
  const Box3 working = workingBoxOf(box, store.frame);
  drawing.triangles.clear();
  drawing.lines.clear();
  const auto addLine = [&](Vec3 from, Vec3 to, std::uint32_t colour) {
    for (const Vec3 end : {from, to}) drawing.lines.push_back({store.frame.toFile(end), colour});
  };
  forEachPartIn(filter, working, [&](runtime::PolygonId part, double cost) {
    const std::span<const Vec3> ring = mesh.ring(part);
    const runtime::MeshFace& face = mesh.polygons[part];
    const std::uint32_t colour = debugColourOf(face.ground, cost);
    for (std::size_t i = 2; i < ring.size(); ++i) {
      for (const Vec3 corner : {ring[0], ring[i - 1], ring[i]}) {
        drawing.triangles.push_back({store.frame.toFile(corner), colour});
      }
    }
    for (runtime::SideId side = face.firstSide; side < face.endSide; ++side) {
      if (!filter.letsThrough(side)) addLine(mesh.pointOn(side, 0), mesh.pointOn(side, 1), kOutlineColour);
    }
  });
  store.forEachEdgeNear(working, [&](EdgeId edge) {
    if (!store.edges[edge].isLink) return;
    const std::uint32_t colour = debugColourOf(store.edges[edge].type, filter.costOf(edge));
    store.forEachLeg(edge, [&](Vec3 from, Vec3 to) { addLine(from, to, colour); });
  });
  for (const auto& [id, solid] : store.obstacles) {
    if (solid.bounds.touches(working)) drawSolid(solid, addLine);
  }
}

}  // namespace navbake
