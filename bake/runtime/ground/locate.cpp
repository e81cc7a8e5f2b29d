#include "bake/runtime/ground/locate.h"

#include "bake/runtime/ground/carve.h"

namespace navbake::runtime {
namespace {

/// How far from a point its ground may be, in metres.
struct Window {
  double sideways = 0;
  double below = 0;
  double above = 0;
  double sunk = above;  // ground that is further above counts only if there is none below
};

/// The nearest place in the window that `accepts` agrees to. A metre sideways counts for more than one downward, since
/// points are often given at the waist or the eyes.
template <class Accepts>
std::optional<Place> nearestWithin(const Mesh& mesh, Vec3 point, Window window, Accepts accepts) {
  std::optional<Place> best;
  double least = kInfinity;
  const Box2 square = Box2{plan(point), plan(point)}.grown(window.sideways);
  mesh.tree.forEach(column(square, point.z - window.below, point.z + window.above), [&](PolygonId id) {
    const Vec2 nearest = mesh.nearestIn(id, plan(point));
    const double aside = distance(nearest, plan(point));
    if (aside > window.sideways || 2 * aside > least) return;
    const Place place{atHeight(nearest, fanHeight(mesh.ring(id), nearest)), id};
    const double drop = point.z - place.position.z;
    const double rank = 2 * aside + (drop >= -window.sunk ? std::abs(drop) : window.below - drop);
    if (drop > window.below || -drop > window.above || rank >= least || !accepts(place)) return;
    least = rank;
    best = place;
  });
  return best;
}

bool isIn(const Mesh& mesh, const Place& place, std::uint32_t sector) {
  return sector == kNone || mesh.polygons[place.polygon].sector == sector;
}

std::optional<Place> groundAt(const Store& store, Vec3 point, std::uint32_t sector) {
  const AgentProfile& agent = store.agent;
  const Mesh& mesh = *store.mesh;
  const auto accepts = [&](const Place& place) {
    return isIn(mesh, place, sector) && !store.walls[mesh.polygons[place.polygon].sector].part(point, place.position);
  };
  // The corner of a room is 1.4 radii from where the agent stands; a sharper one or a niche, more.
  const double reach = std::max(2.5 * agent.radius, 0.5);
  const double gap = floorGapOf(agent);
  // Ground that is further down than the agent is tall may be another storey.
  for (const Window window :
       {Window{kFileRounding, agent.step, agent.step}, Window{reach, agent.height + kFileRounding, gap, agent.step}}) {
    if (const auto place = nearestWithin(mesh, point, window, accepts)) return place;
  }
  return std::nullopt;
}

}  // namespace

PolygonId polygonUnderNode(const Store& store, Vec3 position, std::uint32_t sector) {
  const double gap = std::min(floorGapOf(store.agent), 2 * store.agent.step + 0.05);
  const auto place = nearestWithin(*store.mesh, position, {3 * kFileRounding, gap, gap},
                                   [&](const Place& found) { return isIn(*store.mesh, found, sector); });
  return place ? place->polygon : kNone;
}

std::optional<Place> placeAt(const Store& store, const Layout& layout, Vec3 point, std::uint32_t sector,
                             PolygonId hint) {
  const Mesh& baked = *store.mesh;
  Place ground = hint < baked.polygons.size() ? baked.placeIn(hint, plan(point)) : Place{};
  std::optional<Place> place;
  if (ground.polygon == kNone || distance(plan(ground.position), plan(point)) > kFileRounding ||
      std::abs(ground.position.z - point.z) > store.agent.step || !isIn(baked, ground, sector)) {
    place = groundAt(store, point, sector);
    if (!place) return std::nullopt;
    ground = baked.placeIn(place->polygon, plan(place->position));
  }
  if (layout.mesh == store.mesh) return ground;
  const double reach = 1.5 * std::max(0.0, layout.radius * (1 + kCarvingLoss) - store.agent.radius) + kFileRounding;
  const double rise = floorGapOf(store.agent) + reach;
  place = nearestWithin(*layout.mesh, ground.position, {reach, rise, rise}, [&](const Place& found) {
    const PolygonId origin = layout.mesh->polygons[found.polygon].origin;
    const auto keepsToItsGround = [&](SideId side) {
      return baked.sides[side].edge != kBarredSide &&
             (baked.polygons[baked.sides[side].beyond].ground != EdgeType::kDoor ||
              baked.polygons[ground.polygon].ground == EdgeType::kDoor);
    };
    const Vec2 inside = plan(baked.placeIn(origin, plan(found.position)).position);
    return origin == ground.polygon || baked.trace(ground, inside, keepsToItsGround) == origin;
  });
  return place ? std::optional(layout.mesh->placeIn(place->polygon, plan(place->position))) : std::nullopt;
}

}  // namespace navbake::runtime
