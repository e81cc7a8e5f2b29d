#include "bake/runtime/ground/locate.h"

#include "bake/runtime/ground/carve.h"
#include "bake/runtime/ground/walls.h"

namespace navbake::runtime {
namespace {

Place groundAt(const Store& store, Vec3 point, std::uint32_t sector) {
  const AgentProfile& agent = store.agent;
  const auto isInView = [&](const Place& place) {
    return !isWallBetween(store, store.mesh.polygons[place.polygon].sector, point, place.position);
  };
  // The corner of a room is 1.4 radii from where the agent stands; a sharper one or a niche, more.
  const double reach = std::max(2.5 * agent.radius, 0.5);
  // Ground that is further down than the agent is tall may be another storey.
  for (const Window window : {Window{kFileRounding, agent.step, agent.step},
                              Window{reach, agent.height + kFileRounding, floorGapOf(agent), agent.step}}) {
    NearestPlace nearest(store.mesh, point, window);
    store.forEachPolygon(window.round(point), sector, [&](PolygonId id) { nearest.offer(id, isInView); });
    if (nearest.best.polygon != kNone) return nearest.best;
  }
  return {};
}

bool isInObstacle(const Store& store, Vec3 feet, std::uint32_t sector) {
  return std::ranges::any_of(store.obstacles, [&](const auto& entry) {
    const Prism& solid = entry.second;
    const Vec2 nearest = solid.outline.size() == 1 ? solid.outline[0] : nearestInConvex(solid.outline, plan(feet));
    return solid.appliesIn(sector) && distance(nearest, plan(feet)) <= solid.rounding &&
           solid.bounds.hi.z > feet.z + store.agent.step && solid.bounds.lo.z < feet.z + store.agent.height;
  });
}

}  // namespace

Place bakedPlaceAt(const Store& store, Vec3 point, std::uint32_t sector, Window window) {
  NearestPlace nearest(store.mesh, point, window);
  store.forEachPolygon(window.round(point), sector, [&](PolygonId id) { nearest.offer(id); });
  return nearest.best;
}

std::optional<Place> placeBeside(const Store& store, const Layout& layout, const Place& ground, double reach) {
  const Mesh& baked = store.mesh;
  const Mesh& mesh = layout.mesh();
  const auto keepsToItsGround = [&](SideId side) {
    return baked.sides[side].edge != kBarredSide &&
           (baked.polygons[baked.sides[side].beyond].ground != EdgeType::kDoor ||
            baked.polygons[ground.polygon].ground == EdgeType::kDoor);
  };
  const auto hasWalk = [&](const Place& found) {
    const PolygonId origin = mesh.polygons[found.polygon].origin;
    return origin == ground.polygon ||
           baked.trace(ground, baked.pointIn(origin, plan(found.position)), keepsToItsGround) == origin;
  };
  const double rise = floorGapOf(store.agent) + reach;
  const Window window{reach, rise, rise};
  const Box3 box = window.round(ground.position);
  NearestPlace nearest(mesh, ground.position, window);
  store.forEachPolygon(box, kNone, [&](PolygonId id) {
    layout.forEachPart(id, plan(box), [&](PolygonId part) { nearest.offer(part, hasWalk); });
  });
  if (nearest.best.polygon == kNone) return std::nullopt;
  return mesh.placeIn(nearest.best.polygon, plan(nearest.best.position));
}

std::optional<Place> placeAt(const Store& store, const Layout& layout, Vec3 point, std::uint32_t sector,
                             PolygonId hint) {
  const Mesh& baked = store.mesh;
  Place ground = hint < baked.polygons.size() && !baked.ring(hint).empty() ? baked.placeIn(hint, plan(point)) : Place{};
  if (ground.polygon == kNone || distance(plan(ground.position), plan(point)) > kFileRounding ||
      std::abs(ground.position.z - point.z) > store.agent.step ||
      (sector != kNone && baked.polygons[hint].sector != sector)) {
    ground = groundAt(store, point, sector);
    if (ground.polygon == kNone) return std::nullopt;
    ground = baked.placeIn(ground.polygon, plan(ground.position));
  }
  if (layout.isAsBaked()) return ground;
  const Vec2 spot = plan(ground.position);
  PolygonId under = kNone;
  layout.forEachPart(ground.polygon, {spot, spot}, [&](PolygonId part) {
    if (encloses(layout.mesh().ring(part), spot)) under = part;
  });
  if (under != kNone) return layout.mesh().placeIn(under, spot);
  if (isInObstacle(store, ground.position, baked.polygons[ground.polygon].sector)) return std::nullopt;
  const bool leans =
      layout.meetsObstacle(ground.position, ground.position, baked.polygons[ground.polygon].sector, true);
  const double kept = leans ? 0 : store.agent.radius;
  return placeBeside(store, layout, ground, 1.5 * (layout.clearance() * (1 + kCarvingLoss) - kept) + kFileRounding);
}

}  // namespace navbake::runtime
