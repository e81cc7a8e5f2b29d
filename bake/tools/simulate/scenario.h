// Agents to put on a graph, and what they are to do. Points are in the level's own axes and units.
#pragma once

#include <array>

#include "bake/runtime/crowd.h"

namespace navbake {

/// In the order of Behaviour's alternatives.
inline constexpr std::array<std::string_view, std::variant_size_v<Behaviour>> kBehaviourNames{
    "idle", "seek", "pursue", "flee", "wander", "patrol", "flock", "follow", "cover", "advance", "hunt"};

/// A point, a named node, or with neither a random place.
struct ScenarioPlace {
  std::optional<Vec3> point;
  std::string node;
  std::string origin;  ///< its line and key, for messages
};

/// Agents that are alike.
struct Squad {
  std::string name;
  std::string origin;
  std::size_t count = 1;
  ScenarioPlace at;
  AgentOptions options;
  /// With its settings. Its places and agents are filled in from those below.
  Behaviour behaviour = Seek{};
  std::vector<ScenarioPlace> places;  ///< its goal, its threat, or the points of its patrol
  std::string other;                  ///< the squad that it pursues, flees, follows or hunts
  Formation formation = Formation::kWedge;
  double spacing = 1.5;
};

/// An obstacle that stands for a time, in seconds.
struct TimedBlock {
  Cylinder shape;
  double from = 0;
  double until = kInfinity;
};

struct Scenario {
  std::uint64_t seed = 1;
  double seconds = 0;  ///< 0 runs until all have arrived, or for a minute if some never will
  double tick = 0.05;
  std::vector<Squad> squads;
  std::vector<TimedBlock> blocks;
};

}  // namespace navbake
