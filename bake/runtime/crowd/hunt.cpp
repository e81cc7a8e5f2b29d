#include <numbers>

#include "bake/runtime/crowd/world.h"

namespace navbake {

Vec3 guessBy(const Hunch& hunch, Vec3 from, Vec3 target, const Frame& frame, SeededRandom& random) {
  const Vec3 way = frame.toWorking(target - from);
  const double widest = radians(std::clamp(hunch.angle, 0.0, 180.0));
  const double share = random.between(hunch.least, hunch.most);
  if (!hunch.inSpace) {
    const double turn = random.between(-widest, widest);
    return from + frame.toFile(atHeight(turned(plan(way), turn), way.z) * share);
  }
  // Evenly over the cone's cap.
  const double cosine = random.between(std::cos(widest), 1);
  const double roll = random.between(0, 2 * std::numbers::pi);
  const Vec3 side =
      normalized(cross(way, std::abs(normalized(way).z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0})) * length(way);
  const Vec3 across = side * std::cos(roll) + cross(normalized(way), side) * std::sin(roll);
  return from + frame.toFile((way * cosine + across * std::sqrt(1 - cosine * cosine)) * share);
}

namespace runtime {
namespace {

/// Another target must be nearer than this share of the way to the present one, so that a hunter does not dither.
constexpr double kLoyalty = 0.75;

bool canSee(const World& world, const Agent& hunter, const Agent& target, double range) {
  if (distance(hunter.place.position, target.place.position) > range) return false;
  const Location own = world.locationOf(hunter);
  const Location other = world.locationOf(target);
  return world.options.sees ? world.options.sees(own.position, other.position) : world.tactics.sees(own, other);
}

void chooseTarget(World& world, Agent& agent, const Hunt& hunt) {
  Memory& memory = agent.memory;
  std::tuple best{3, kInfinity, kNoAgent};  // seen, remembered or neither; then how far
  for (const AgentId id : hunt.targets) {
    const Agent* target = world.find(id);
    if (target == nullptr || target == &agent) continue;
    const int unseen = id == memory.target && memory.lastKnown ? 1 : 2;
    const double apart = distance(agent.place.position, target->place.position);
    best = std::min(best, {canSee(world, agent, *target, hunt.sightRange) ? 0 : unseen,
                           apart * (id == memory.target ? kLoyalty : 1), id});
  }
  if (std::exchange(memory.target, std::get<2>(best)) != std::get<2>(best)) {
    memory.lastKnown.reset();
    agent.attacking = false;
    halt(agent);
  }
  memory.seen = std::get<0>(best) == 0;
  if (!memory.seen) return;
  memory.lastKnown = world.find(memory.target)->place.position;
  memory.headingForLastKnown = false;
}

void search(World& world, Agent& agent, const Hunch& hunch, const Agent& target) {
  const Frame& frame = world.store.frame;
  const Vec3 guess =
      guessBy(hunch, frame.toFile(agent.place.position), frame.toFile(target.place.position), frame, agent.random);
  goTo(world, agent, {guess, {}}, true);
  agent.memory.due = world.time + agent.options.retry / 4;
}

}  // namespace

void hunt(World& world, Agent& agent, const Hunt& hunt) {
  Memory& memory = agent.memory;
  if (world.isTurnOf(agent) || world.find(memory.target) == nullptr) chooseTarget(world, agent, hunt);
  const Agent* target = world.find(memory.target);
  if (target == nullptr) return;
  const bool inRange = memory.seen && distance(agent.place.position, target->place.position) <=
                                          hunt.attackRange * (agent.attacking ? 1.1 : 1);
  if (inRange && !agent.attacking) world.tell(CrowdEvent::Kind::kAttack, agent, nullptr, target->id);
  agent.attacking = inRange;
  if (inRange) {
    halt(agent);
    return;
  }
  if (memory.lastKnown && !memory.headingForLastKnown) {
    if (world.time < memory.due) return;
    goTo(world, agent, {world.store.frame.toFile(*memory.lastKnown), {}}, true);
    memory.headingForLastKnown = true;
    memory.due = world.time + agent.options.retry / 2;
  } else if (isFree(world, agent)) {
    memory.lastKnown.reset();
    search(world, agent, hunt.hunch, *target);
  }
}

}  // namespace runtime
}  // namespace navbake
