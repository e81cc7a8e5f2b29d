// The C interface: actors, paths and queries.
#include "bake/runtime/c/handles.h"
#include "bake/runtime/queries.h"

namespace navbake::c {
namespace {

PathStatus withPath(PathStatus status, navbake_planner& planner, navbake_path& out) {
  const Path& path = planner.planner.path();
  planner.isSearching = status == PathStatus::kSearching;
  planner.points.clear();
  planner.steps.clear();
  std::ranges::transform(path.points, std::back_inserter(planner.points), inC);
  for (const PathStep& step : path.steps) {
    navbake_step& own = planner.steps.emplace_back(stepOf(*step.edge));
    own.first = static_cast<std::int32_t>(step.first);
    own.last = static_cast<std::int32_t>(step.last);
  }
  out = {path.length,
         path.cost,
         planner.points.data(),
         planner.steps.data(),
         static_cast<std::int32_t>(path.points.size()),
         static_cast<std::int32_t>(path.steps.size())};
  return status;
}

PathRequest& requestFor(navbake_planner& planner, const navbake_vec3* from, const navbake_vec3* to,
                        const navbake_actor* actor) {
  planner.request.from.point = pointOf(from);
  planner.request.to.point = pointOf(to);
  planner.request.actor = actorOf(actor);
  return planner.request;
}

bool write(const std::optional<Location>& place, navbake_vec3* found) {
  if (place) *found = inC(place->position);
  return place.has_value();
}

}  // namespace

static_assert(NAVBAKE_SEARCHING == static_cast<int>(PathStatus::kSearching));

}  // namespace navbake::c

using namespace navbake;
using namespace navbake::c;

navbake_actor* navbake_actor_new(double radius) {
  return radius >= 0 ? new (std::nothrow) navbake_actor{Actor(radius)} : nullptr;
}
void navbake_actor_free(navbake_actor* actor) { delete actor; }

int32_t navbake_actor_set_bias(navbake_actor* actor, int32_t type, double bias) {
  if (actor == nullptr || idOf(type) >= kEdgeTypeCount || std::isnan(bias) || bias <= 0) return NAVBAKE_BAD_ARGUMENT;
  bias < kInfinity ? actor->actor.setBias(static_cast<EdgeType>(type), bias)
                   : actor->actor.forbid(static_cast<EdgeType>(type));
  return 1;
}

int32_t navbake_actor_set_area_bias(navbake_actor* actor, const char* area, double bias) {
  if (std::isnan(bias) || bias <= 0) return NAVBAKE_BAD_ARGUMENT;
  return given({actor, area}, [&] {
    bias < kInfinity ? actor->actor.setAreaBias(area, bias) : actor->actor.forbidArea(area);
    return true;
  });
}

navbake_planner* navbake_planner_new(const navbake_graph* graph) {
  if (graph == nullptr) return nullptr;
  return orIfOutOfMemory<navbake_planner*>(nullptr,
                                           [&] { return new navbake_planner{graph->graph, Planner(*graph->graph)}; });
}

void navbake_planner_free(navbake_planner* planner) { delete planner; }

int32_t navbake_planner_set_sectors(navbake_planner* planner, const char* from, const char* to) {
  return given({planner}, [&] {
    planner->request.from.sector = orEmpty(from);
    planner->request.to.sector = orEmpty(to);
    return true;
  });
}

int32_t navbake_find_path(navbake_planner* planner, const navbake_vec3* from, const navbake_vec3* to,
                          const navbake_actor* actor, uint32_t flags, navbake_path* path) {
  return given({planner, from, to, path}, [&] {
    PathRequest& request = requestFor(*planner, from, to, actor);
    request.search = (flags & NAVBAKE_QUICK) != 0 ? Search::kQuick : Search::kShortest;
    request.partial = (flags & NAVBAKE_ALLOW_PARTIAL) != 0;
    request.coarse = (flags & NAVBAKE_COARSE) != 0;
    return withPath((flags & NAVBAKE_SLICED) != 0 ? planner->planner.begin(request) : planner->planner.find(request),
                    *planner, *path);
  });
}

int32_t navbake_advance_path(navbake_planner* planner, uint32_t mostExpanded, navbake_path* path) {
  // The steps of a search that has ended may lie in a tile that has gone since.
  if (planner != nullptr && !planner->isSearching) return NAVBAKE_BAD_ARGUMENT;
  return given({planner, path}, [&] { return withPath(planner->planner.advance(mostExpanded), *planner, *path); });
}

int32_t navbake_reaches(navbake_planner* planner, const navbake_vec3* from, const navbake_vec3* to,
                        const navbake_actor* actor) {
  return given({planner, from, to}, [&] {
    const PathRequest& request = requestFor(*planner, from, to, actor);
    return planner->planner.reaches(request.from, request.to, request.actor);
  });
}

int32_t navbake_locate(const navbake_graph* graph, const navbake_vec3* point, const navbake_actor* actor,
                       navbake_vec3* found) {
  return given({graph, point, found}, [&] { return write(graph->graph->locate(endOf(point), actorOf(actor)), found); });
}

int32_t navbake_ground_under(const navbake_graph* graph, const navbake_vec3* point, navbake_vec3* found) {
  return given({graph, point, found}, [&] { return write(groundUnder(*graph->graph, endOf(point)), found); });
}

int32_t navbake_raycast(const navbake_graph* graph, const navbake_vec3* from, const navbake_vec3* to,
                        const navbake_actor* actor, navbake_hit* hit) {
  return given({graph, from, to, hit}, [&] {
    const std::optional<GroundHit> ray = raycast(*graph->graph, endOf(from), pointOf(to), actorOf(actor));
    if (ray) *hit = {inC(ray->place.position), inC(ray->normal), distance(pointOf(from), ray->place.position)};
    return ray.has_value();
  });
}

int32_t navbake_move_along_ground(const navbake_graph* graph, const navbake_vec3* from, const navbake_vec3* to,
                                  const navbake_actor* actor, navbake_vec3* found) {
  return given({graph, from, to, found},
               [&] { return write(moveAlongGround(*graph->graph, endOf(from), pointOf(to), actorOf(actor)), found); });
}

int32_t navbake_nearest_wall(const navbake_graph* graph, const navbake_vec3* point, double reach,
                             const navbake_actor* actor, navbake_hit* hit) {
  return given({graph, point, hit}, [&] {
    const std::optional<WallHit> wall = nearestWall(*graph->graph, endOf(point), reach, actorOf(actor));
    if (wall) *hit = {inC(wall->position), inC(wall->normal), wall->distance};
    return wall.has_value();
  });
}

int32_t navbake_random_point_near(const navbake_graph* graph, const navbake_vec3* point, double reach, uint32_t seed,
                                  const navbake_actor* actor, navbake_vec3* found) {
  return given({graph, point, found}, [&] {
    SeededRandom random(seed);
    return write(randomLocationNear(*graph->graph, endOf(point), reach, random, actorOf(actor)), found);
  });
}

int32_t navbake_draw(const navbake_graph* graph, const navbake_vec3* lo, const navbake_vec3* hi,
                     const navbake_actor* actor, int32_t lines, navbake_vertex* vertices, int32_t capacity) {
  if (capacity < 0 || (capacity > 0 && vertices == nullptr)) return NAVBAKE_BAD_ARGUMENT;
  return given({graph, lo, hi}, [&] {
    DebugDrawing drawing;
    drawGround(*graph->graph, {pointOf(lo), pointOf(hi)}, actorOf(actor), drawing);
    const std::vector<DebugVertex>& all = lines != 0 ? drawing.lines : drawing.triangles;
    for (std::size_t i = 0; i < all.size() && i < idOf(capacity); ++i) {
      const Vec3 at = all[i].position;
      vertices[i] = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z), all[i].colour};
    }
    return all.size();
  });
}
