#include <numbers>

#include "bake/runtime/crowd/world.h"

namespace navbake {

Vec2 slotIn(Formation formation, std::size_t number, double spacing) {
  if (formation == Formation::kColumn) return {0, -spacing * static_cast<double>(number + 1)};
  const std::size_t rank = number / 2 + 1;
  const double out = spacing * static_cast<double>(rank);
  return {number % 2 == 0 ? out : -out, formation == Formation::kWedge ? -out : 0};
}

namespace runtime {
namespace {

/// A pursuer looks no further ahead than this, in seconds.
constexpr double kLongestPrediction = 1.5;
/// A bound from cover to cover gains at least this on the threat, in metres.
constexpr double kLeastGain = 1.5;

/// One step of one agent's behaviour.
class Decider {
 public:
  Decider(World& world, Agent& agent)
      : world_(world), agent_(agent), memory_(agent.memory), frame_(world.store.frame) {}

  void operator()(const Idle& /*idle*/) const { agent_.wanted = memory_.velocity; }
  void operator()(const Hunt& order) const { hunt(world_, agent_, order); }
  void operator()(const Flock& flock) const { agent_.wanted = alongWalls(agent_, withFlock(world_, agent_, flock)); }

  void operator()(const Seek& seek) const {
    if (hasArrived()) agent_.done = true;
    if (!agent_.done && isFree(world_, agent_)) goTo(world_, agent_, seek.goal);
  }

  void operator()(const Pursue& pursue) const {
    const Agent* target = world_.find(pursue.target);
    if (target == nullptr || target == &agent_) {
      halt(agent_);
      return;
    }
    const double apart = distance(target->place.position, agent_.place.position);
    const bool caught = apart < 1.5 * (agent_.radius + target->radius);
    if (caught && !std::exchange(memory_.caught, true)) world_.tell(CrowdEvent::Kind::kArrived, agent_);
    memory_.caught = memory_.caught && apart < 4 * agent_.radius + 1;
    if (caught) {
      halt(agent_);
      return;
    }
    const double ahead = std::min(apart / agent_.options.speed, kLongestPrediction);
    keepUpWith(*target, target->velocity * ahead, pursue.interval);
    if (memory_.direct) agent_.wanted = normalized(agent_.wanted) * agent_.options.speed;
  }

  void operator()(const Follow& follow) const {
    const Agent* leader = world_.find(follow.leader);
    if (leader == nullptr || leader == &agent_) {
      halt(agent_);
      return;
    }
    keepUpWith(*leader, leader->heading * follow.offset.y - leftOf(leader->heading) * follow.offset.x, 1);
    if (memory_.direct) agent_.wanted = agent_.wanted + leader->velocity;
  }

  void operator()(const Flee& flee) const {
    const Agent* other = world_.find(flee.agent);
    if (other == nullptr && flee.agent != kNoAgent) return;
    const Vec3 away = agent_.place.position - (other != nullptr ? other->place.position : frame_.toWorking(flee.point));
    if (!(length(away) < flee.distance)) return;
    agent_.wanted =
        alongWalls(agent_, (plan(away) == Vec2{} ? agent_.heading : normalized(plan(away))) * agent_.options.speed);
  }

  void operator()(const Wander& wander) const {
    hasArrived();
    if (!isFree(world_, agent_)) return;
    const double angle = agent_.random.between(0, 2 * std::numbers::pi);
    const Vec3 way = Vec3{std::cos(angle), std::sin(angle), 0} * (wander.reach * agent_.random.between(0.3, 1));
    goTo(world_, agent_, {frame_.toFile(agent_.place.position + way), {}}, true);
    // In a cramped place it may be there at once.
    memory_.due = world_.time + agent_.options.retry / 2;
  }

  void operator()(const Patrol& patrol) const {
    const std::size_t count = patrol.points.size();
    if (hasArrived()) {
      ++memory_.count;
      memory_.due = world_.time + patrol.pause;
    }
    agent_.done = count == 0 || (memory_.count >= count && (patrol.order == Patrol::Order::kOneWay || count == 1));
    if (agent_.done || !isFree(world_, agent_)) return;
    const std::size_t round = patrol.order == Patrol::Order::kTwoWay && count > 1 ? 2 * count - 2 : count;
    const std::size_t at = memory_.count % round;
    goTo(world_, agent_, patrol.points[at < count ? at : round - at]);
  }

  void operator()(const TakeCover& order) const {
    if (hasArrived()) agent_.done = true;
    if (agent_.done || !isFree(world_, agent_) || headForCover(order.threat, 0, kInfinity)) return;
    memory_.due = world_.time + agent_.options.retry;
    agent_.journey.stage = Stage::kFailed;
    world_.tell(CrowdEvent::Kind::kNoPath, agent_);
  }

  void operator()(const Advance& advance) const {
    if (hasArrived()) ++memory_.count;
    if (agent_.done || !isFree(world_, agent_)) return;
    const Agent* partner = world_.find(advance.partner);
    const bool alone = partner == nullptr || partner->done || !std::holds_alternative<Advance>(partner->behaviour);
    if (!alone && std::pair(memory_.count, agent_.id) > std::pair(partner->memory.count, partner->id)) return;
    const auto leftFor = [&](const Agent& one) {
      return distance(one.place.position, frame_.toWorking(advance.threat)) - kLeastGain;
    };
    // Past its partner if it can, and else at least forward.
    const bool leapfrogs =
        !alone && headForCover(advance.threat, advance.stride, std::min(leftFor(agent_), leftFor(*partner)));
    agent_.done = !leapfrogs && !headForCover(advance.threat, advance.stride, leftFor(agent_));
  }

 private:
  /// True once for each journey, and tells the game.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  bool hasArrived() const {
    if (agent_.journey.stage != Stage::kArrived || agent_.journey.queued) return false;
    agent_.journey.stage = Stage::kIdle;
    world_.tell(CrowdEvent::Kind::kArrived, agent_);
    return true;
  }

  /// Straight for a point beside another agent if that can be done, and by a path otherwise.
  void keepUpWith(const Agent& other, Vec2 offset, double interval) const {
    const Stage stage = agent_.journey.stage;
    if (agent_.journey.isCommitted()) return;
    const Vec3 aim =
        other.place.polygon != kNone ? slide(*other.filter, other.place, offset).position : other.place.position;
    if (world_.isTurnOf(agent_) || stage == Stage::kArrived) memory_.direct = agent_.canWalkTo(aim);
    if (memory_.direct) {
      halt(agent_);
      agent_.wanted = arriveAt(agent_, plan(aim), world_.tick);
      return;
    }
    const bool isDue = interval > 0 ? world_.time >= memory_.due : agent_.journey.pointsPassed > 0;
    if (!isFree(world_, agent_) && (stage != Stage::kWalking || agent_.journey.queued || !isDue)) return;
    goTo(world_, agent_, {frame_.toFile(aim), world_.store.warps ? world_.locationOf(other).sector : ""}, true);
    agent_.journey.pointsPassed = 0;
    memory_.due = world_.time + (interval > 0 ? interval : 0.25);
  }

  /// To cover that is at most `furthest` metres from the threat. Returns whether there is any.
  [[nodiscard]] bool headForCover(Vec3 threat, double within, double furthest) const {
    const auto allows = [&](const Cover& cover) {
      return (&cover == memory_.cover || !world_.coverTaken.contains(&cover)) &&
             distance(cover.position, threat) <= furthest * frame_.unitsPerMetre;
    };
    const auto choice = world_.tactics.bestCover(
        {world_.locationOf(agent_), threat, agent_.options.actor, within * frame_.unitsPerMetre, allows});
    if (!choice) return false;
    leaveCover(world_, agent_);
    memory_.cover = choice->cover;
    world_.coverTaken.insert(choice->cover);
    goTo(world_, agent_, choice->place, false,
         world_.store.hasSight ? world_.graph.closestNode({threat, {}}).value_or(kNoNode) : kNoNode);
    return true;
  }

  World& world_;
  Agent& agent_;
  Memory& memory_;
  const Frame& frame_;
};

}  // namespace

void think(World& world, Agent& agent) { std::visit(Decider(world, agent), agent.behaviour); }

void leaveCover(World& world, Agent& agent) { world.coverTaken.erase(std::exchange(agent.memory.cover, nullptr)); }

}  // namespace runtime
}  // namespace navbake
