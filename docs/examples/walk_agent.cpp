// Usage: walk_agent GRAPH, where GRAPH is baked from testdata/keep.glb
#include <iostream>

#include "bake/runtime/crowd.h"
#include "bake/runtime/load.h"

int main(int count, char** words) {
  auto graph = navbake::loadGraph(count > 1 ? words[1] : "keep.navpack");
  if (!graph) {
    std::cerr << graph.error() << "\n";
    return 2;
  }

  // Send a guard from outside the gate to the cell.
  navbake::Crowd crowd(*graph);
  const auto guard = crowd.add({{0, 0, 16}}, {.speed = 2.5}, navbake::Seek{{{-6.5, 0, -5.6}}});
  if (!guard) {
    std::cerr << guard.error() << "\n";
    return 2;
  }

  constexpr double kFrame = 1.0 / 60;
  for (int frame = 1; frame <= 3600; ++frame) {
    crowd.step(kFrame);
    for (const navbake::CrowdEvent& event : crowd.events()) {
      if (event.kind == navbake::CrowdEvent::Kind::kAction) {
        std::cout << "Passing a " << navbake::nameOf(event.edge->type) << "\n";
      }
    }
    // A game would draw the guard at state->place.position.
    const auto state = crowd.state(*guard);
    if (state && state->arrived) {
      std::cout << "Arrived after " << frame * kFrame << " s\n";
      return 0;
    }
  }
  return 1;
}
