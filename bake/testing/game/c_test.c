/* Tests the C interface from C99, on a pack of the demo level. The same program runs on Windows. Usage: c_test PACK
 * FOLDER/ */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/runtime/c/navbake.h"

#define CHECK(condition) check((condition), #condition, __LINE__)

static const navbake_vec3 yard = {0, 0, 16};
static const navbake_vec3 cell = {-6.5, 0, -5.6};

static void check(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "c_test.c:%d: %s\n", line, text);
  exit(1);
}

static double apart(navbake_vec3 a, navbake_vec3 b) { return hypot(a.x - b.x, a.z - b.z); }

static void testPaths(navbake_graph* graph, navbake_planner* planner) {
  navbake_path path;
  CHECK(navbake_find_path(planner, &yard, &cell, NULL, 0, &path) == NAVBAKE_FOUND);
  const double length = path.length;
  CHECK(apart(path.points[0], yard) < 0.01 && apart(path.points[path.point_count - 1], cell) < 0.01);
  const navbake_step door = path.steps[path.step_count - 1];
  CHECK(strcmp(navbake_edge_type_name(door.type), "door") == 0 && strcmp(door.object, "door_cell") == 0);

  int slices = 0;
  int32_t status = navbake_find_path(planner, &yard, &cell, NULL, NAVBAKE_SLICED, &path);
  for (; status == NAVBAKE_SEARCHING; ++slices) status = navbake_advance_path(planner, 10, &path);
  CHECK(slices > 2 && path.length == length);
  CHECK(navbake_advance_path(planner, 10, &path) == NAVBAKE_BAD_ARGUMENT);

  navbake_actor* shy = navbake_actor_new(0.4);
  CHECK(navbake_actor_set_bias(shy, NAVBAKE_DOOR, INFINITY) == 1);
  CHECK(navbake_reaches(planner, &yard, &cell, shy) == 0);
  navbake_actor_free(shy);

  CHECK(navbake_set_open(graph, "door_cell", 0) == 1 && navbake_set_open(graph, "door_none", 0) == 0);
  CHECK(navbake_find_path(planner, &yard, &cell, NULL, NAVBAKE_QUICK, &path) == NAVBAKE_NO_ROUTE &&
        path.point_count == 0);
  CHECK(navbake_set_open(graph, "door_cell", 1) == 1 && navbake_reaches(planner, &yard, &cell, NULL) == 1);
}

static void testQueriesAndObstacles(navbake_graph* graph) {
  const navbake_vec3 ahead = {0, 0, 14};
  const navbake_shape barrel = {.kind = NAVBAKE_CYLINDER, .position = {0, 0, 14}, .radius = 0.5, .height = 2};
  navbake_hit hit;
  navbake_vec3 found;
  const int32_t id = navbake_add_obstacle(graph, &barrel);
  CHECK(id >= 0 && navbake_raycast(graph, &yard, &ahead, NULL, &hit) == 1);
  CHECK(fabs(hit.distance - 1.1) < 0.02 && hit.normal.z > 0.97);
  CHECK(navbake_nearest_wall(graph, &yard, 1.2, NULL, &hit) == 1 && hit.distance < 1.12);
  CHECK(navbake_move_along_ground(graph, &yard, &ahead, NULL, &found) == 1 && apart(found, ahead) > 0.89);
  CHECK(navbake_locate(graph, &ahead, NULL, &found) == 0);
  CHECK(navbake_remove_obstacle(graph, id) == 1 && navbake_move_obstacle(graph, id, &barrel) == 0);
  CHECK(navbake_raycast(graph, &yard, &ahead, NULL, &hit) == 1 && hit.normal.z == 0 &&
        apart(hit.position, ahead) < 0.001);
  CHECK(navbake_random_point_near(graph, &yard, 2, 7, NULL, &found) == 1 && apart(found, yard) <= 2);
  CHECK(navbake_ground_under(graph, &(navbake_vec3){0, 1, 16}, &found) == 1 && fabs(found.y) < 0.01);
  navbake_vertex vertices[3];
  CHECK(navbake_draw(graph, &cell, &yard, NULL, 0, vertices, 3) > 3 && vertices[2].colour != 0);
}

static void testCrowd(const navbake_graph* graph) {
  navbake_crowd* crowd = navbake_crowd_new(graph);
  const int32_t id = navbake_crowd_add(crowd, &yard, NULL, 4, 1);
  CHECK(navbake_crowd_seek(crowd, id, &cell) == 1);
  navbake_agent agent = {0};
  int actions = 0;
  for (int step = 0; step < 1000 && !agent.arrived; ++step) {
    navbake_crowd_step(crowd, 0.05);
    navbake_event event;
    for (int32_t i = 0; navbake_crowd_event(crowd, i, &event) == 1; ++i) {
      if (event.kind == NAVBAKE_ACTION) actions += navbake_crowd_finish_action(crowd, event.agent);
    }
    CHECK(navbake_crowd_agent(crowd, id, &agent) == 1);
  }
  CHECK(agent.arrived && actions > 0 && apart(agent.position, cell) < 0.2);
  CHECK(navbake_crowd_remove(crowd, id) == 1 && navbake_crowd_agent(crowd, id, &agent) == 0);
  navbake_crowd_free(crowd);
}

static void testMistakes(navbake_graph* graph, navbake_planner* planner) {
  char error[12];
  navbake_path path;
  CHECK(navbake_load("\x89NAV", 4, NULL, error, sizeof error) == NULL && strlen(error) == sizeof error - 1);
  CHECK(navbake_load(NULL, 9, NULL, NULL, 0) == NULL && navbake_load_file(NULL, NULL, NULL, 0) == NULL);
  CHECK(navbake_find_path(NULL, &yard, &cell, NULL, 0, &path) == NAVBAKE_BAD_ARGUMENT);
  CHECK(navbake_find_path(planner, &(navbake_vec3){NAN, 0, 0}, &cell, NULL, 0, &path) == NAVBAKE_START_OFF_GRAPH);
  CHECK(navbake_add_obstacle(graph, &(navbake_shape){.kind = 9}) == NAVBAKE_BAD_ARGUMENT);
  CHECK(navbake_set_tile_loaded(graph, -1, 1) == NAVBAKE_BAD_ARGUMENT);
  CHECK(navbake_edge_type_name(-1) == NULL && navbake_actor_new(NAN) == NULL);
}

/* A name in UTF-8 must work whatever the system's code page. On Windows it also has a drive letter and backslashes. */
static void testFileNames(const char* folder) {
  char name[1024];
  char error[1200];
  snprintf(name, sizeof name, "%sc\xc3\xb4te \xe5\x9f\x8e.navpack", folder);
  navbake_graph* graph = navbake_load_file(name, NULL, error, sizeof error);
  check(graph != NULL, error, __LINE__);
  navbake_graph_free(graph);
  snprintf(name, sizeof name, "%s\xe7\x84\xa1.navpack", folder);
  CHECK(navbake_load_file(name, NULL, error, sizeof error) == NULL &&
        strstr(error, "\xe7\x84\xa1.navpack: no such file") != NULL);
}

int main(int count, char** words) {
  CHECK(count == 3 && navbake_abi_version() == NAVBAKE_ABI_VERSION);
  testFileNames(words[2]);
  char error[256];
  navbake_graph* graph = navbake_load_file(words[1], &(navbake_load_options){.streams = 1}, error, sizeof error);
  check(graph != NULL, error, __LINE__);
  navbake_planner* planner = navbake_planner_new(graph);
  CHECK(navbake_reaches(planner, &yard, &cell, NULL) == 0);
  for (int32_t tile = 0; tile < navbake_tile_count(graph); ++tile) CHECK(navbake_set_tile_loaded(graph, tile, 1) == 1);
  testPaths(graph, planner);
  testQueriesAndObstacles(graph);
  testCrowd(graph);
  testMistakes(graph, planner);

  navbake_graph_free(graph);
  navbake_path path;
  CHECK(navbake_find_path(planner, &yard, &cell, NULL, 0, &path) == NAVBAKE_FOUND);
  printf("a path of %.2f m with %d points\n", path.length, (int)path.point_count);
  navbake_planner_free(planner);
  return 0;
}
