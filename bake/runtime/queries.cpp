#include "bake/runtime/queries.h"

#include <unordered_set>

#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/ground/sample.h"
#include "bake/runtime/search/joins.h"
#include "bake/runtime/search/slide.h"

namespace navbake {
namespace {

using runtime::kNone;
using runtime::Mesh;
using runtime::Place;
using runtime::PolygonId;
using runtime::QueryFilter;
using runtime::SideId;

std::optional<Place> placeOnGround(const QueryFilter& filter, const PathEnd& point) {
  const auto end = endAt(filter, point);
  return end && end->place.polygon != kNone ? std::optional(end->place) : std::nullopt;
}

Vec3 normalOf(const QueryFilter& filter, SideId side) {
  const Vec2 inward = leftOf(normalized(filter.mesh().leftOf(side) - filter.mesh().rightOf(side)));
  return Frame{filter.store().frame.up, 1}.toFile(atHeight(inward, 0));
}

/// Finds the polygons that can be walked to within reach of a place, and returns then(polygons). It calls
/// visit(side, nearest point) for each wall within reach, and that may shorten the reach.
template <class Visit, class Then>
auto floodNear(const QueryFilter& filter, const Place& centre, const double& reach, Visit visit, Then then) {
  constexpr std::size_t kUsual = 128;        // so many polygons need no allocation, with any standard library
  std::array<std::byte, 128 * kUsual> room;  // NOLINT(*-member-init)
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::vector<PolygonId> found({centre.polygon}, &memory);
  std::pmr::unordered_set<PolygonId> known({centre.polygon}, kUsual, &memory);
  const Mesh& mesh = filter.mesh();
  for (std::size_t i = 0; i < found.size(); ++i) {
    const runtime::MeshFace& face = mesh.polygons[found[i]];
    for (SideId side = face.firstSide; side < face.endSide; ++side) {
      const Vec3 nearest =
          mesh.pointOn(side, nearestFraction(plan(centre.position), mesh.rightOf(side), mesh.leftOf(side)));
      if (distance(plan(nearest), plan(centre.position)) > reach) continue;
      if (!filter.letsThrough(side)) {
        visit(side, nearest);
      } else if (const PolygonId beyond = mesh.sides[side].beyond; !known.contains(beyond)) {
        known.insert(found.emplace_back(beyond));
      }
    }
  }
  return then(std::span<const PolygonId>(found));
}

}  // namespace

std::optional<GroundHit> raycast(const NavGraph& graph, const PathEnd& from, Vec3 to, const Actor& actor) {
  const QueryFilter filter(graph.store(), actor);
  const auto start = placeOnGround(filter, from);
  if (!start || !isInRange(to)) return std::nullopt;
  const Mesh& mesh = filter.mesh();
  const Vec2 origin = plan(start->position);
  const Vec2 way = plan(graph.frame().toWorking(to)) - origin;
  const runtime::Cast end = mesh.cast(*start, origin + way, [&](SideId side) { return filter.letsThrough(side); });
  GroundHit hit{.blocked = !end.arrives};
  if (end.stop != kNone) {
    const Vec2 along = mesh.leftOf(end.stop) - mesh.rightOf(end.stop);
    hit.fraction = std::clamp(cross(mesh.rightOf(end.stop) - origin, along) / cross(way, along), 0.0, 1.0);
    hit.normal = normalOf(filter, end.stop);
  } else if (hit.blocked) {
    hit.fraction = nearestFraction(mesh.nearestIn(end.polygon, origin + way), origin, origin + way);
    hit.normal = normalized(graph.frame().toFile(atHeight(-way, 0)));
  }
  // A hair short of the wall is inside the polygon, which saves looking for the nearest point that is.
  hit.place =
      filter.locationOf(standingAt(mesh, end.polygon, origin + way * (hit.fraction * (hit.blocked ? 1 - 1e-7 : 1))));
  return hit;
}

std::optional<Location> moveAlongGround(const NavGraph& graph, const PathEnd& from, Vec3 to, const Actor& actor) {
  constexpr double kMostStrides = 4096;
  const QueryFilter filter(graph.store(), actor);
  std::optional<Place> place = placeOnGround(filter, from);
  if (!place || !isInRange(to)) return std::nullopt;
  const Vec2 goal = plan(graph.frame().toWorking(to));
  // A stride that is longer than the body could carry it round a post.
  const double stride = std::max(graph.agent().radius, distance(goal, plan(place->position)) / kMostStrides);
  for (double left = kInfinity;;) {
    const Vec2 way = goal - plan(place->position);
    if (std::exchange(left, length(way)) - length(way) < 0.01 * stride || left == 0) break;
    place = slide(filter, *place, way * std::min(1.0, stride / left));
  }
  return filter.locationOf(*place);
}

std::optional<WallHit> nearestWall(const NavGraph& graph, const PathEnd& point, double reach, const Actor& actor) {
  const QueryFilter filter(graph.store(), actor);
  const auto centre = placeOnGround(filter, point);
  if (!centre || std::isnan(reach)) return std::nullopt;
  const Frame& frame = graph.frame();
  reach /= frame.unitsPerMetre;
  std::optional<WallHit> hit;
  const auto keep = [&](SideId side, Vec3 nearest) {
    reach = distance(plan(nearest), plan(centre->position));
    hit = {frame.toFile(nearest), normalOf(filter, side), reach * frame.unitsPerMetre};
  };
  return floodNear(filter, *centre, reach, keep, [&](std::span<const PolygonId>) { return hit; });
}

std::optional<Location> randomLocationNear(const NavGraph& graph, const PathEnd& point, double reach,
                                           SeededRandom& random, const Actor& actor) {
  constexpr int kMostDraws = 256;
  const QueryFilter filter(graph.store(), actor);
  const auto centre = placeOnGround(filter, point);
  if (!centre || std::isnan(reach) || reach < 0) return std::nullopt;
  const Mesh& mesh = filter.mesh();
  reach = std::min(reach / graph.frame().unitsPerMetre, 1e15);
  const Box2 square = Box2{plan(centre->position), plan(centre->position)}.grown(reach);
  // Each polygon is drawn from through its own area or through the square, whichever is less, and a miss is drawn
  // again.
  const auto weightOf = [&](PolygonId id) { return std::min(signedArea(mesh.ring(id)), 4 * reach * reach); };
  const auto draw = [&](std::span<const PolygonId> polygons) {
    double total = 0;
    for (const PolygonId id : polygons) total += weightOf(id);
    for (int tries = 0; tries < kMostDraws; ++tries) {
      double rest = random.between(0, total);
      const auto chosen = std::ranges::find_if(polygons, [&](PolygonId id) { return (rest -= weightOf(id)) <= 0; });
      if (chosen == polygons.end()) continue;
      const std::span<const Vec3> ring = mesh.ring(*chosen);
      const Vec2 spot = weightOf(*chosen) < signedArea(ring)
                            ? Vec2{random.between(square.lo.x, square.hi.x), random.between(square.lo.y, square.hi.y)}
                            : plan(runtime::randomPointIn(ring, random));
      if (distance(spot, plan(centre->position)) <= reach && encloses(ring, spot)) return mesh.placeIn(*chosen, spot);
    }
    return *centre;
  };
  return filter.locationOf(floodNear(filter, *centre, reach, [](SideId, Vec3) {}, draw));
}

std::optional<Location> groundUnder(const NavGraph& graph, const PathEnd& point) {
  const runtime::Store& store = graph.store();
  if (!isInRange(point.point)) return std::nullopt;
  const Place place =
      bakedPlaceAt(store, store.frame.toWorking(point.point), store.sectorNamed(point.sector),
                   {runtime::kFileRounding, store.agent.height + runtime::kFileRounding, store.agent.step});
  if (place.polygon == kNone) return std::nullopt;
  return Location{store.frame.toFile(place.position), store.sectorNames[store.mesh.polygons[place.polygon].sector],
                  place.polygon};
}

}  // namespace navbake
