/* Prints a path through the demo level, from the folder that holds keep.navpack. */
#include <stdio.h>

#include "bake/runtime/c/navbake.h"

int main(void) {
  char error[256];
  navbake_graph* graph = navbake_load_file("keep.navpack", NULL, error, sizeof error);
  if (graph == NULL) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  navbake_planner* planner = navbake_planner_new(graph);
  const navbake_vec3 from = {0, 0, 16};
  const navbake_vec3 to = {-6.5, 0, -5.6};
  navbake_path path;
  const int32_t status = navbake_find_path(planner, &from, &to, NULL, 0, &path);
  if (status == NAVBAKE_FOUND) printf("a path of %.2f m with %d points\n", path.length, (int)path.point_count);
  navbake_planner_free(planner);
  navbake_graph_free(graph);
  return status != NAVBAKE_FOUND;
}
