// Usage: find_path GRAPH, where GRAPH is baked from testdata/keep.glb
#include <iostream>

#include "bake/runtime/load.h"
#include "bake/runtime/planner.h"

int main(int count, char** words) {
  auto graph = navbake::loadGraph(count > 1 ? words[1] : "keep.navpack");
  if (!graph) {
    std::cerr << graph.error() << "\n";
    return 2;
  }
  navbake::PathRequest request{.from = {{0, 0, 16}}, .to = {{-6.5, 0, -5.6}}};
  request.actor.forbid(navbake::EdgeType::kRope).setBias(navbake::EdgeType::kJump, 2);

  navbake::Planner planner(*graph);
  if (planner.find(request) != navbake::PathStatus::kFound) return 1;
  const navbake::Path& path = planner.path();
  std::cout << path.length << " m\n";
  for (const navbake::PathStep& step : path.steps) {
    std::cout << navbake::nameOf(step.edge->type) << " at point " << step.first << "\n";
  }

  // Lock the cell, and search again with at most 50 nodes in each frame.
  graph->setObjectOpen("door_cell", false);
  navbake::PathStatus status = planner.begin(request);
  while (status == navbake::PathStatus::kSearching) status = planner.advance(50);
  std::cout << (status == navbake::PathStatus::kNoRoute ? "locked out\n" : "there is another way\n");
}
