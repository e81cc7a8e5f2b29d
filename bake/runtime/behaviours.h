// What an agent of a Crowd can be told to do. Points are in the level's own axes and units. Other lengths are in
// metres, and times in seconds, as in an agent's profile.
#pragma once

#include <variant>

#include "bake/runtime/path.h"
#include "bake/runtime/random.h"

namespace navbake {

using AgentId = std::uint32_t;
inline constexpr AgentId kNoAgent = ~0U;

/// Stands, and makes way for others.
struct Idle {};

/// Goes to a place, and slows to arrive.
struct Seek {
  PathEnd goal;
};

/// Heads for where another agent is about to be.
struct Pursue {
  AgentId target = kNoAgent;
  double interval = 0;  ///< between plans; with 0, it plans again at each bend of its path
};

/// Runs from an agent, or else from a point, until it is far enough.
struct Flee {
  AgentId agent = kNoAgent;
  Vec3 point;
  double distance = 15;
};

/// Goes from one random place to the next.
struct Wander {
  double reach = 15;
};

struct Patrol {
  enum class Order : std::uint8_t { kOneWay, kTwoWay, kCycle };

  std::vector<PathEnd> points;
  Order order = Order::kCycle;
  double pause = 0;  ///< at each point
};

/// Keeps moving with the agents of its group that are near: toward their middle, and at their velocity.
struct Flock {
  double cohesion = 1;
  double matching = 1;
};

/// Keeps a place in a formation.
struct Follow {
  AgentId leader = kNoAgent;
  Vec2 offset;  ///< to the leader's right, and ahead of it
};

/// Goes to the best cover that no other agent has, by a way that the threat sees little of.
struct TakeCover {
  Vec3 threat;
};

/// Goes from cover to cover toward a threat, in turn with a partner that does the same: one holds while the other
/// moves.
struct Advance {
  AgentId partner = kNoAgent;
  Vec3 threat;
  double stride = 15;  ///< the furthest from one cover to the next
};

/// How a hunter guesses where its target is. A narrower angle and shares nearer to 1 find it sooner and more directly.
struct Hunch {
  double angle = 45;   ///< the most from the true bearing, in degrees
  double least = 0.5;  ///< the shares of the true distance
  double most = 1.5;
  bool inSpace = false;  ///< within a cone, and not a sector of the ground
};

/// Attacks a target that it sees, goes to where one was last seen or heard, and otherwise searches by its hunch.
struct Hunt {
  std::vector<AgentId> targets;  ///< the best is one that is seen, then one that was, and then the nearest
  Hunch hunch;
  double sightRange = 20;
  double attackRange = 6;
};

using Behaviour = std::variant<Idle, Seek, Pursue, Flee, Wander, Patrol, Flock, Follow, TakeCover, Advance, Hunt>;

enum class Formation : std::uint8_t { kLine, kColumn, kWedge };

/// The offset for a Follow of the follower with this number, counting from 0.
Vec2 slotIn(Formation formation, std::size_t number, double spacing);

/// Where a hunter searches next.
Vec3 guessBy(const Hunch& hunch, Vec3 from, Vec3 target, const Frame& frame, SeededRandom& random);

}  // namespace navbake
