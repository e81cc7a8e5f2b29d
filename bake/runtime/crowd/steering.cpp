// After Reynolds, "Steering Behaviors For Autonomous Characters", 1999.
#include "bake/runtime/crowd/world.h"

namespace navbake::runtime {
namespace {

/// An agent minds no more neighbours than this, however thick the crowd.
constexpr int kMostNeighbours = 16;
/// It looks this far ahead for walls and for other agents, in seconds.
constexpr double kForesight = 0.8;
/// The room that it likes between bodies, in metres.
constexpr double kElbowRoom = 0.15;
/// Held up for longer than this many seconds, it begins to close up, so that no polite gap keeps it from its way.
constexpr double kCourtesy = 0.5;
constexpr double kFlockReach = 6;

Vec2 atMost(Vec2 velocity, double speed) {
  return dot(velocity, velocity) > speed * speed ? normalized(velocity) * speed : velocity;
}

}  // namespace

void Neighbours::fill(const std::vector<Figure>& figures, std::size_t slots) {
  width_ = 8;
  while (width_ * width_ < std::ssize(figures)) width_ *= 2;
  firsts_.assign(static_cast<std::size_t>(width_ * width_) + 2, 0);
  const auto bucketAt = [&](const Figure& figure) {
    return bucketOf(cellOf(figure.position.x), cellOf(figure.position.y));
  };
  for (const Figure& figure : figures) ++firsts_[bucketAt(figure) + 2];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  sorted_.resize(figures.size());
  places_.resize(slots);
  for (const Figure& figure : figures) sorted_[places_[figure.slot] = firsts_[bucketAt(figure) + 1]++] = figure;
}

Vec2 arriveAt(const Agent& agent, Vec2 point, double tick) {
  const Vec2 way = point - plan(agent.place.position);
  // At half of its acceleration, which leaves some for steering.
  const double stopping = std::min(std::sqrt(agent.options.acceleration * length(way)), length(way) / tick);
  return normalized(way) * std::min(agent.topSpeed(), stopping);
}

/// The direction nearest to the velocity in which there is room, at the same speed.
Vec2 alongWalls(const Agent& agent, Vec2 velocity) {
  const Vec2 ahead = velocity * kForesight;
  const double hand = cross(velocity, agent.heading) >= 0 ? 1 : -1;
  Vec2 best;
  for (const double turn : {0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5, 2.2, -2.2}) {
    const Vec2 tried = ahead * std::cos(turn) + leftOf(ahead) * (hand * std::sin(turn));
    const Vec2 made = plan(slide(*agent.filter, agent.place, tried).position - agent.place.position);
    if (distance(made, tried) < 0.01) return tried * (1 / kForesight);
    if (dot(made, made) > dot(best, best)) best = made;
  }
  return normalized(best) * length(velocity);
}

Vec2 withFlock(const World& world, const Agent& agent, const Flock& flock) {
  Vec2 offsets;
  Vec2 velocities;
  double count = 0;
  world.forEachNeighbour(agent, kFlockReach, [&](const Figure& other, Vec2 way) {
    if (other.group != agent.options.group) return true;
    offsets = offsets + way;
    velocities = velocities + other.velocity;
    return ++count < 2 * kMostNeighbours;
  });
  Vec2 heading = agent.heading;
  if (count > 0) {
    heading = heading + offsets * (flock.cohesion / (count * kFlockReach)) +
              (velocities * (1 / count) - agent.velocity) * (flock.matching / agent.options.speed);
  }
  return normalized(heading) * agent.options.speed;
}

Vec2 amongOthers(const World& world, const Agent& agent) {
  const AgentOptions& options = agent.options;
  const double courtesy = std::clamp(2 - agent.stalled / kCourtesy, 0.0, 1.0);
  if (courtesy == 0 || options.separation + options.avoidance == 0) return agent.wanted;
  Vec2 push;
  int left = kMostNeighbours;
  const double reach = std::max(Neighbours::kReach, agent.radius + world.widest + kElbowRoom);
  world.forEachNeighbour(agent, reach, [&](const Figure& other, Vec2 way) {
    // In a jam, one that has the right of way keeps its course.
    if (agent.jam.heldUp && agent.jam.rank() < other.rank) return true;
    const double room = agent.radius + other.radius + kElbowRoom;
    if (dot(way, way) < room * room) {
      // Two in one place part by their slots. One that stands gives way to one that has somewhere to go.
      const Vec2 away = way == Vec2{} ? Vec2{other.slot < world.slotOf(agent) ? 1.0 : -1.0, 0} : -normalized(way);
      push = push + away * (options.separation * (other.standing && agent.wanted != Vec2{} ? 1 : 3) *
                            (1 - length(way) / room));
    }
    const Vec2 closing = agent.wanted - other.velocity;
    const double approach = dot(way, closing);
    if (approach > 0 && approach < kForesight * dot(closing, closing) && agent.wanted != Vec2{}) {
      const double aside = cross(normalized(closing), way);
      // Head on, both keep to the right.
      const Vec2 dodge = leftOf(normalized(closing)) * (aside >= -0.01 ? -1 : 1);
      const double urgency = 1 - approach / (kForesight * dot(closing, closing));
      push = push + dodge * (1.5 * options.avoidance * urgency * std::max(0.0, 1 - std::abs(aside) / room));
    }
    return --left > 0;
  });
  return atMost(agent.wanted + push * (courtesy * agent.topSpeed()), agent.topSpeed());
}

}  // namespace navbake::runtime
