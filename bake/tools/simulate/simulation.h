#pragma once

#include "bake/tools/simulate/scenario.h"

namespace navbake {

enum class Outcome : std::uint8_t { kArrived, kMoving, kStuck };

struct AgentReport {
  std::string name;
  std::string_view behaviour;
  Outcome outcome = Outcome::kMoving;
  std::string cause;  ///< of being stuck
  Location place;     ///< where it was stuck, or else at the end
  std::optional<Vec3> goal;
  double seconds = 0;  ///< when it arrived or was stuck
  std::size_t arrivals = 0;
  std::size_t attacks = 0;
  double radius = 0;
  std::vector<Vec3> track;
  std::vector<double> teleports;  ///< with a track, the times at which it came out of a teleport or a warp
};

struct SimulationReport {
  double seconds = 0;
  double trackInterval = 0;
  std::vector<AgentReport> agents;
  std::array<std::size_t, kEdgeTypeCount> actions{};

  [[nodiscard]] std::size_t countOf(Outcome outcome) const {
    return static_cast<std::size_t>(std::ranges::count(agents, outcome, &AgentReport::outcome));
  }
};

/// Throws InputError, with the scenario's line, for a place that is off the graph.
SimulationReport simulate(NavGraph graph, const Scenario& scenario, bool keepsTracks);

}  // namespace navbake
