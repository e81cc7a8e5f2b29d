// Times the steps of 5,000 agents that walk between random points, on one core. Usage: crowd_bench GRAPH...
#include <chrono>
#include <cstdio>
#include <numeric>

#include "bake/runtime/crowd.h"
#include "bake/runtime/load.h"

namespace navbake {
namespace {

constexpr AgentId kAgents = 5000;
constexpr int kSteps = 1800;  // a minute

void timeSteps(const char* name, const NavGraph& graph) {
  SeededRandom random(1);
  const auto anywhere = [&] { return graph.randomLocation(random).value_or(Location{}); };
  Crowd crowd(graph);
  for (AgentId id = 0; id < kAgents; ++id) static_cast<void>(crowd.add(anywhere(), {}, Seek{anywhere()}));
  std::vector<double> milliseconds;
  milliseconds.reserve(kSteps);
  std::array<std::size_t, 5> events{};
  for (int step = 0; step < kSteps; ++step) {
    const auto start = std::chrono::steady_clock::now();
    crowd.step(1.0 / 30);
    milliseconds.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    for (const CrowdEvent& event : crowd.events()) {
      ++events.at(static_cast<std::size_t>(event.kind));
      if (event.kind == CrowdEvent::Kind::kArrived) crowd.setBehaviour(event.agent, Seek{anywhere()});
    }
  }
  std::ranges::sort(milliseconds);
  std::printf("%-14s %u agents: %.2f ms a step on average, %.2f at the 99th percentile; %zu arrivals, %zu stuck\n",
              name, kAgents, std::reduce(milliseconds.begin(), milliseconds.end()) / kSteps,
              milliseconds[kSteps * 99 / 100], events[0], events[static_cast<std::size_t>(CrowdEvent::Kind::kStuck)]);
}

}  // namespace
}  // namespace navbake

int main(int count, char** words) {
  for (const char* file : std::span(words + 1, words + count)) {
    const auto graph = navbake::loadGraph(file);
    if (!graph) {
      std::fprintf(stderr, "%s\n", graph.error().c_str());
      return 2;
    }
    navbake::timeSteps(std::filesystem::path(file).stem().string().c_str(), *graph);
  }
  return 0;
}
