#pragma once

#include "bake/runtime/crowd.h"
#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {

/// A crowd on a baked level. Points are given, and given back, as they were to the level.
class Stage {
 public:
  explicit Stage(Navigation baked, std::uint64_t seed = 1)
      : game(std::move(baked)), crowd(game.graph, {.seed = seed}) {}

  AgentId add(Vec3 point, Behaviour behaviour = Idle{}, const AgentOptions& options = {}) {
    const Result<AgentId> added = crowd.add(game.at(point), options, std::move(behaviour));
    if (!added) throw std::logic_error(added.error());
    return *added;
  }

  [[nodiscard]] AgentState state(AgentId agent) const { return crowd.state(agent).value_or(AgentState{}); }
  [[nodiscard]] Vec3 unplaced(Vec3 point) const {
    return Transform::of([&](Vec3 p) { return game.baked.level.place(p); }).inverse()(point);
  }
  [[nodiscard]] Vec3 at(AgentId agent) const { return unplaced(state(agent).place.position); }

  /// Until `done` holds after a step. Returns the seconds that it took, or infinity.
  double runUntil(double seconds, const std::function<bool()>& done) {
    for (int step = 1; step * kTick <= seconds; ++step) {
      crowd.step(kTick);
      events.insert(events.end(), crowd.events().begin(), crowd.events().end());
      if (done()) return step * kTick;
    }
    return kInfinity;
  }
  void run(double seconds) {
    runUntil(seconds, [] { return false; });
  }
  double runUntilArrived(AgentId agent, double seconds = 60) {
    return runUntil(seconds, [&] { return state(agent).arrived; });
  }
  [[nodiscard]] std::ptrdiff_t count(CrowdEvent::Kind kind) const {
    return std::ranges::count(events, kind, &CrowdEvent::kind);
  }

  static constexpr double kTick = 0.05;
  Played game;
  Crowd crowd;
  std::vector<CrowdEvent> events;
};

inline Navigation bakedPlain(Level level, const BakeSettings& settings = {}) {
  return {std::move(level), settings, builtInPlugins()};
}
inline Level field() { return Level().floor({-30, -30}, {30, 30}); }

}  // namespace navbake::testing
