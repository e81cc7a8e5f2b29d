// Uses the C++ runtime after windows.h's macros, and counts what warm queries allocate. Usage: game_test PACK
#ifdef _WIN32
#include <windows.h>
#endif

#include <cstdio>
#include <cstdlib>

#include "bake/runtime/crowd.h"
#include "bake/runtime/load.h"
#include "bake/runtime/planner.h"
#include "bake/runtime/queries.h"
#include "bake/runtime/tactics.h"
#include "formats/graph/pack.h"

namespace {

std::size_t& allocations() {
  static std::size_t count = 0;
  return count;
}

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "game_test: %s\n", what);
  std::exit(1);
}

/// The same queries each time.
void query(const navbake::NavGraph& graph, navbake::Planner& planner) {
  planner.find({{{0.5, 0, 14.5}}, {{0, 0, 16}}});  // from beside the obstacle
  navbake::SeededRandom random(1);
  for (int i = 0; i < 40; ++i) {
    const navbake::PathRequest request{.from = graph.randomLocation(random).value_or(navbake::Location{}),
                                       .to = graph.randomLocation(random).value_or(navbake::Location{}),
                                       .actor = navbake::Actor(i % 3 == 0 ? 0.6 : 0),
                                       .search = i % 2 == 0 ? navbake::Search::kShortest : navbake::Search::kQuick};
    const bool found = planner.find(request) == navbake::PathStatus::kFound;
    require(found == planner.reaches(request.from, request.to, request.actor), "reaches and find disagree");
    raycast(graph, request.from, request.to.point, request.actor);
    moveAlongGround(graph, request.from, request.to.point, request.actor);
    nearestWall(graph, request.from, 3, request.actor);
    randomLocationNear(graph, request.from, 3, random, request.actor);
  }
}

}  // namespace

void* operator new(std::size_t size) {
  ++allocations();
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main(int count, char** words) {
  require(count == 2, "give a pack of the demo level");
  auto graph = navbake::loadGraph(words[1]);
  require(static_cast<bool>(graph), "the pack does not load");
  require(static_cast<bool>(graph->addObstacle({navbake::Cylinder{{0, 0, 14}, 0.5, 2}})), "the obstacle is refused");

  navbake::Planner planner(*graph);
  for (int round = 0; round < 6; ++round) query(*graph, planner);  // until each of its buffers has held each path
  const std::size_t before = allocations();
  query(*graph, planner);
  require(before > 0 && allocations() == before, "a warm query allocates");

  require(planner.find({{{0, 0, 16}}, {{-6.5, 0, -5.6}}}) == navbake::PathStatus::kFound,
          "there is no path to the cell");
  std::printf("a path of %.2f m with %d points\n", planner.path().length,
              static_cast<int>(planner.path().points.size()));
}
