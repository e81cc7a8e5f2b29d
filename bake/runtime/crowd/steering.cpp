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
/// Held up for longer than this many seconds, it begins to push through, so that no doorway stays jammed.
constexpr double kCourtesy = 0.8;
constexpr double kFlockReach = 6;

Vec2 atMost(Vec2 velocity, double speed) {
  return dot(velocity, velocity) > speed * speed ? normalized(velocity) * speed : velocity;
}

}  // namespace

void Neighbours::fill(const std::vector<Figure>& figures) {
  width_ = 8;
  while (width_ * width_ < std::ssize(figures)) width_ *= 2;
  firsts_.assign(static_cast<std::size_t>(width_ * width_) + 2, 0);
  const auto bucketAt = [&](const Figure& figure) {
    return bucketOf(cellOf(figure.position.x), cellOf(figure.position.y));
  };
  for (const Figure& figure : figures) ++firsts_[bucketAt(figure) + 2];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  sorted_.resize(figures.size());
  for (const Figure& figure : figures) sorted_[firsts_[bucketAt(figure) + 1]++] = figure;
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
  world.neighbours.forEachNear(agent.place.position, kFlockReach, [&](const Figure& other) {
    const Vec3 way = other.position - agent.place.position;
    if (other.id == agent.id || other.group != agent.options.group || length(way) > kFlockReach ||
        std::abs(way.z) > world.store.agent.height) {
      return true;
    }
    offsets = offsets + plan(way);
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
  const double radius = std::max(options.actor.radius(), world.store.agent.radius);
  const double height = world.store.agent.height;
  const std::uint32_t space = world.sectorsOverlap ? agent.filter->mesh().polygons[agent.place.polygon].sector : 0;
  const double reach = std::max(Neighbours::kReach, 2 * radius + kElbowRoom);
  Vec2 push;
  int left = kMostNeighbours;
  world.neighbours.forEachNear(agent.place.position, reach, [&](const Figure& other) {
    const Vec2 way = plan(other.position - agent.place.position);
    if (dot(way, way) > reach * reach || other.id == agent.id || other.space != space ||
        std::abs(other.position.z - agent.place.position.z) > height) {
      return true;
    }
    const double room = radius + other.radius + kElbowRoom;
    if (dot(way, way) < room * room) {
      // Two in one place part by their ids. One that stands gives way to one that has somewhere to go.
      const Vec2 away = way == Vec2{} ? Vec2{other.id < agent.id ? 1.0 : -1.0, 0} : -normalized(way);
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
