/* The runtime for C99, and for any language that can call C. docs/engines.md has recipes.
 *
 * Points and lengths are in the level's own axes and units; an actor's radius and an agent's speed are in metres. Text
 * is UTF-8. A function that returns int32_t gives 1 for yes and 0 for no, or else the number that its comment names,
 * and a navbake_error if it fails. None throws or aborts, but a build without exceptions stops when memory runs out.
 *
 * A null actor is the one that the graph was baked for. Handles may be freed in any order. Any number of threads may
 * query a graph at once, but a change needs it to itself, and a planner or a crowd is for one thread. */
#ifndef NAVBAKE_H
#define NAVBAKE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-macro*): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(NAVBAKE_EXPORTS)
#define NAVBAKE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define NAVBAKE_API __attribute__((visibility("default")))
#else
#define NAVBAKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* It rises only when a function or a struct changes so that a program must be compiled again. */
#define NAVBAKE_ABI_VERSION 1
NAVBAKE_API int32_t navbake_abi_version(void);

typedef struct navbake_graph navbake_graph;
typedef struct navbake_actor navbake_actor;
typedef struct navbake_planner navbake_planner;
typedef struct navbake_crowd navbake_crowd;

enum navbake_error {
  NAVBAKE_BAD_ARGUMENT = -1, /* a null pointer, a number out of range, or a place that is off the graph */
  NAVBAKE_DAMAGED = -2,      /* a tile could not be read */
  NAVBAKE_OUT_OF_MEMORY = -3
};

enum navbake_edge_type {
  NAVBAKE_WALK,
  NAVBAKE_STAIRS,
  NAVBAKE_SLOPE,
  NAVBAKE_DOOR,
  NAVBAKE_WADE,
  NAVBAKE_CROUCH,
  NAVBAKE_JUMP,
  NAVBAKE_DROP,
  NAVBAKE_VAULT,
  NAVBAKE_LADDER,
  NAVBAKE_ROPE,
  NAVBAKE_SWIM,
  NAVBAKE_FLY,
  NAVBAKE_TELEPORT,
  NAVBAKE_GRENADE
};
/* As in a graph file, such as "jump". Null for a number that is no type. */
NAVBAKE_API const char* navbake_edge_type_name(int32_t type);

typedef struct navbake_vec3 {
  double x, y, z;
} navbake_vec3;

/* Loading */

typedef struct navbake_load_options {
  const char* method; /* null for the first in the file; likewise the agent */
  const char* agent;
  int32_t streams; /* if not 0, only a pack's index is read, and no tile is loaded yet */
} navbake_load_options;

/* The options may be null. On a failure these give null, and write the cause into `error`, cut to `errorSize` bytes.
 * The bytes must outlive a graph that streams, and are not needed after loading any other. WebAssembly has no files. */
NAVBAKE_API navbake_graph* navbake_load(const void* bytes, size_t size, const navbake_load_options* options,
                                        char* error, size_t errorSize);
NAVBAKE_API navbake_graph* navbake_load_file(const char* path, const navbake_load_options* options, char* error,
                                             size_t errorSize);
NAVBAKE_API void navbake_graph_free(navbake_graph* graph);

/* Gives the number of tiles. */
NAVBAKE_API int32_t navbake_tile_count(const navbake_graph* graph);
/* Writes two corners, and gives whether the tile is loaded. */
NAVBAKE_API int32_t navbake_tile_bounds(const navbake_graph* graph, int32_t tile, navbake_vec3* lo, navbake_vec3* hi);
/* These give the number of tiles that came or went. */
NAVBAKE_API int32_t navbake_set_tile_loaded(navbake_graph* graph, int32_t tile, int32_t loaded);
NAVBAKE_API int32_t navbake_set_sector_loaded(navbake_graph* graph, const char* sector, int32_t loaded);

/* Actors. A bias multiplies a cost by 0.001 to 1e6, and an infinite one forbids. */

NAVBAKE_API navbake_actor* navbake_actor_new(double radius);
NAVBAKE_API int32_t navbake_actor_set_bias(navbake_actor* actor, int32_t type, double bias);
NAVBAKE_API int32_t navbake_actor_set_area_bias(navbake_actor* actor, const char* area, double bias);
NAVBAKE_API void navbake_actor_free(navbake_actor* actor);

/* Paths */

enum navbake_path_status {
  NAVBAKE_FOUND,
  NAVBAKE_PARTIAL,
  NAVBAKE_NO_ROUTE,
  NAVBAKE_START_OFF_GRAPH,
  NAVBAKE_GOAL_OFF_GRAPH,
  NAVBAKE_SEARCHING
};

enum navbake_path_flags {
  NAVBAKE_QUICK = 1,         /* several times quicker than the shortest path, and perhaps a little longer */
  NAVBAKE_ALLOW_PARTIAL = 2, /* with no route, it goes as near as it can */
  NAVBAKE_COARSE = 4,
  NAVBAKE_SLICED = 8 /* it only begins the search, for navbake_advance_path */
};

/* A stretch of a path that takes more than walking: a link, a door, or wet or low ground. */
typedef struct navbake_step {
  navbake_vec3 launch; /* the velocity of a jump or a drop, which lasts `seconds`; otherwise both are 0 */
  double seconds;
  int32_t type;
  int32_t first; /* indices into the points */
  int32_t last;
  const char* object; /* these two may be empty, but are never null */
  const char* kind;
} navbake_step;

/* What it points to lasts until the planner's next search, or until a tile is dropped. */
typedef struct navbake_path {
  double length;
  double cost;
  const navbake_vec3* points;
  const navbake_step* steps;
  int32_t point_count;
  int32_t step_count;
} navbake_path;

NAVBAKE_API navbake_planner* navbake_planner_new(const navbake_graph* graph);
NAVBAKE_API void navbake_planner_free(navbake_planner* planner);
/* Where sectors overlap, names those in which later paths start and end. Null stands for any. */
NAVBAKE_API int32_t navbake_planner_set_sectors(navbake_planner* planner, const char* from, const char* to);
/* These two give a navbake_path_status, and fill in `path`, which has no points unless one was found. Only a
 * search that is under way may be advanced. */
NAVBAKE_API int32_t navbake_find_path(navbake_planner* planner, const navbake_vec3* from, const navbake_vec3* to,
                                      const navbake_actor* actor, uint32_t flags, navbake_path* path);
NAVBAKE_API int32_t navbake_advance_path(navbake_planner* planner, uint32_t mostExpanded, navbake_path* path);
/* Whether there is a path, with no search. */
NAVBAKE_API int32_t navbake_reaches(navbake_planner* planner, const navbake_vec3* from, const navbake_vec3* to,
                                    const navbake_actor* actor);

/* Queries. Each gives 0, and writes nothing, if its first point is off the graph or there is no answer. */

typedef struct navbake_hit {
  navbake_vec3 position;
  navbake_vec3 normal; /* toward the ground, or 0 if a ray met nothing */
  double distance;
} navbake_hit;

NAVBAKE_API int32_t navbake_locate(const navbake_graph* graph, const navbake_vec3* point, const navbake_actor* actor,
                                   navbake_vec3* found);
NAVBAKE_API int32_t navbake_ground_under(const navbake_graph* graph, const navbake_vec3* point, navbake_vec3* found);
NAVBAKE_API int32_t navbake_raycast(const navbake_graph* graph, const navbake_vec3* from, const navbake_vec3* to,
                                    const navbake_actor* actor, navbake_hit* hit);
NAVBAKE_API int32_t navbake_move_along_ground(const navbake_graph* graph, const navbake_vec3* from,
                                              const navbake_vec3* to, const navbake_actor* actor, navbake_vec3* found);
NAVBAKE_API int32_t navbake_nearest_wall(const navbake_graph* graph, const navbake_vec3* point, double reach,
                                         const navbake_actor* actor, navbake_hit* hit);
/* The same seed gives the same point. */
NAVBAKE_API int32_t navbake_random_point_near(const navbake_graph* graph, const navbake_vec3* point, double reach,
                                              uint32_t seed, const navbake_actor* actor, navbake_vec3* found);

typedef struct navbake_vertex {
  float x, y, z;
  uint32_t colour; /* 0xRRGGBB */
} navbake_vertex;

/* The triangles of the ground in a box, or if `lines` is not 0 its edges, links and obstacles. It writes at most
 * `capacity` vertices, and gives the number that there are. */
NAVBAKE_API int32_t navbake_draw(const navbake_graph* graph, const navbake_vec3* lo, const navbake_vec3* hi,
                                 const navbake_actor* actor, int32_t lines, navbake_vertex* vertices, int32_t capacity);

/* Changes */

/* Locks or unlocks a door or another object, or closes or opens a named area. Gives whether the name is known. */
NAVBAKE_API int32_t navbake_set_open(navbake_graph* graph, const char* name, int32_t open);

enum navbake_shape_kind { NAVBAKE_CYLINDER, NAVBAKE_BOX, NAVBAKE_PRISM };

/* It stands upright. */
typedef struct navbake_shape {
  navbake_vec3 position; /* the centre of a cylinder's base, or of a box */
  navbake_vec3 half;     /* of a box's size along each axis, before its turn */
  double degrees;        /* of that turn, counter-clockwise seen from above */
  double radius;         /* of a cylinder */
  double height;         /* of a cylinder or a prism */
  int32_t kind;
  int32_t corner_count; /* of a prism's convex base */
  const navbake_vec3* corners;
} navbake_shape;

/* The two that add give an id. */
NAVBAKE_API int32_t navbake_add_obstacle(navbake_graph* graph, const navbake_shape* shape);
NAVBAKE_API int32_t navbake_move_obstacle(navbake_graph* graph, int32_t obstacle, const navbake_shape* shape);
NAVBAKE_API int32_t navbake_remove_obstacle(navbake_graph* graph, int32_t obstacle);
NAVBAKE_API int32_t navbake_add_cost_area(navbake_graph* graph, const navbake_vec3* lo, const navbake_vec3* hi,
                                          double surcharge);
NAVBAKE_API int32_t navbake_remove_cost_area(navbake_graph* graph, int32_t area);
/* While deferred, those cut the ground only in navbake_cut_ground, which gives whether no polygon is left waiting. */
NAVBAKE_API int32_t navbake_defer_cutting(navbake_graph* graph, int32_t defers);
NAVBAKE_API int32_t navbake_cut_ground(navbake_graph* graph, uint32_t mostPolygons);

/* Crowds. A function that takes an agent gives 0 if it is not there. */

enum navbake_activity { NAVBAKE_STANDING, NAVBAKE_PLANNING, NAVBAKE_MOVING, NAVBAKE_ACTING };

typedef struct navbake_agent {
  navbake_vec3 position;
  navbake_vec3 velocity;
  navbake_vec3 aim; /* the next bend of its path, or the end of its link */
  int32_t activity;
  int32_t arrived;
  int32_t stuck;
} navbake_agent;

enum navbake_event_kind { NAVBAKE_ARRIVED, NAVBAKE_ACTION, NAVBAKE_NO_PATH, NAVBAKE_STUCK };

typedef struct navbake_event {
  navbake_vec3 position;
  int32_t kind;
  int32_t agent;
  navbake_step step; /* for NAVBAKE_ACTION, with no indices; its text lasts until a tile is dropped */
} navbake_event;

NAVBAKE_API navbake_crowd* navbake_crowd_new(const navbake_graph* graph);
NAVBAKE_API void navbake_crowd_free(navbake_crowd* crowd);
/* Gives an id. With `waitsForActions`, the agent stops at each link and door until navbake_crowd_finish_action. */
NAVBAKE_API int32_t navbake_crowd_add(navbake_crowd* crowd, const navbake_vec3* place, const navbake_actor* actor,
                                      double speed, int32_t waitsForActions);
NAVBAKE_API int32_t navbake_crowd_remove(navbake_crowd* crowd, int32_t agent);
/* With a null goal, it stands. */
NAVBAKE_API int32_t navbake_crowd_seek(navbake_crowd* crowd, int32_t agent, const navbake_vec3* goal);
NAVBAKE_API int32_t navbake_crowd_set_speed(navbake_crowd* crowd, int32_t agent, double speed);
NAVBAKE_API int32_t navbake_crowd_set_velocity(navbake_crowd* crowd, int32_t agent, const navbake_vec3* velocity);
NAVBAKE_API int32_t navbake_crowd_move_to(navbake_crowd* crowd, int32_t agent, const navbake_vec3* place);
NAVBAKE_API int32_t navbake_crowd_take_over(navbake_crowd* crowd, int32_t agent);
NAVBAKE_API int32_t navbake_crowd_finish_action(navbake_crowd* crowd, int32_t agent);
/* At most a second. Gives the number of events, which navbake_crowd_event reads until the next step. */
NAVBAKE_API int32_t navbake_crowd_step(navbake_crowd* crowd, double seconds);
NAVBAKE_API int32_t navbake_crowd_event(const navbake_crowd* crowd, int32_t index, navbake_event* event);
NAVBAKE_API int32_t navbake_crowd_agent(const navbake_crowd* crowd, int32_t agent, navbake_agent* state);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-macro*) */

#endif
