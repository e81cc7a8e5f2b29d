#include "bake/links/ballistics.h"

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

double flightTime(double upwardSpeed, double rise, double gravity) {
  return (upwardSpeed + std::sqrt(std::max(0.0, upwardSpeed * upwardSpeed - 2 * gravity * rise))) / gravity;
}

}  // namespace

double reachOf(EdgeType type, double rise, const AgentProfile& agent) {
  const bool jumps = type == EdgeType::kJump;
  if (rise > (jumps ? agent.jumpHeight : 0) || -rise > agent.maxDrop + kHeightSlack) return -1;
  return agent.runSpeed * flightTime(jumps ? strongestJump(agent) : 0, rise, agent.gravity);
}

Launch launchWith(double upwardSpeed, Vec3 shift, const AgentProfile& agent) {
  const double time = flightTime(upwardSpeed, shift.z, agent.gravity);
  return {atHeight(plan(shift) * (1 / time), upwardSpeed), time};
}

InlineVector<Launch, 3> launchesFor(EdgeType type, Vec3 shift, const AgentProfile& agent) {
  const double across = length(plan(shift));
  if (across >= reachOf(type, shift.z, agent)) return {};
  if (type == EdgeType::kDrop) return {launchWith(0, shift, agent)};
  // The shortest flight is at full speed, unless that would arrive before it has begun to fall.
  const double time = std::max({across / agent.runSpeed, std::sqrt(2 * std::abs(shift.z) / agent.gravity), 1e-3});
  const double weakest = shift.z / time + agent.gravity * time / 2;
  InlineVector<Launch, 3> launches;
  for (const double effort : {0.4, 1.0, 0.03}) {
    launches.push_back(launchWith(mix(weakest, strongestJump(agent), effort), shift, agent));
  }
  return launches;
}

Link leap(EdgeType type, Vec3 start, Vec3 takeOff, Vec3 landing, const Launch& launch) {
  return {
      type, start == takeOff ? std::vector{start, landing} : std::vector{start, takeOff, landing}, {.launch = launch}};
}

}  // namespace navbake
