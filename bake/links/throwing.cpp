#include "bake/links/throwing.h"

#include "bake/links/ballistics.h"

namespace navbake {
namespace {

/// A chord lies at most this far under its arc, in metres, and the sphere is that much larger.
constexpr double kChordSag = 0.01;

std::optional<Fault> checkArc(Vec3 from, const Launch& launch, double radius, const AgentProfile& agent,
                              const Collision& collision) {
  const int chords =
      static_cast<int>(std::clamp(std::ceil(launch.time * std::sqrt(agent.gravity / (8 * kChordSag))), 1.0, 4096.0));
  const auto at = [&](int i) { return pointInFlight(from, launch.velocity, fallOf(agent), launch.time * i / chords); };
  // Rays first, since they are far quicker and rule out most throws.
  for (int i = 0; i < chords; i += 2) {
    if (collision.surelyBlocks(at(i), at(std::min(i + 2, chords)))) return Fault{"it hits something", at(i)};
  }
  for (int i = 0; i < chords; ++i) {
    if (collision.touches({at(i), at(i), radius + kChordSag}, at(i + 1) - at(i))) {
      return Fault{"it hits something", at(i)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> checkThrow(std::span<const Vec3> route, const Action& action, double radius,
                                const AgentProfile& agent, const Collision& collision) {
  if (!action.launch || route.size() < (action.bounce ? 4 : 2)) return Fault{"it has no launch", route.front()};
  Vec3 from = route[route.size() - (action.bounce ? 3 : 2)];
  for (const std::optional<Launch>& launch : {action.launch, action.bounce}) {
    if (!launch) continue;
    if (auto fault = checkArc(from, *launch, radius, agent, collision)) return fault;
    from = pointInFlight(from, launch->velocity, fallOf(agent), launch->time);
  }
  return distance(plan(from), plan(route.back())) < 0.001 ? std::nullopt
                                                          : std::optional(Fault{"it misses its target", from});
}

}  // namespace navbake
