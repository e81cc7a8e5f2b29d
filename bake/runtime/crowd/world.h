// The state of a Crowd, and the parts of a step. All in the working frame.
#pragma once

#include <deque>
#include <unordered_map>

#include "bake/runtime/crowd.h"
#include "bake/runtime/search/slide.h"
#include "bake/runtime/tactics.h"

namespace navbake::runtime {

/// Who goes first where bodies meet: the lesser. An agent draws a ticket when it is first held up, and one that it
/// asks to make way borrows its rank to ask others, as in Okumura et al., "Priority Inheritance with Backtracking",
/// 2019.
struct Rank {
  std::uint64_t ticket = ~std::uint64_t{0};
  std::uint32_t lenders = 0;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// What others see of an agent, kept together so that looking at neighbours touches little memory.
struct Figure {
  Vec3 position;
  Vec2 velocity;
  double radius = 0;
  Rank rank;
  std::uint32_t slot = 0;   ///< in World::agents
  std::uint32_t space = 0;  ///< its sector, where sectors may overlap
  std::uint32_t group = 0;
  bool standing = false;
};

/// An agent's part in a jam. Times are those at which each ends.
struct Jam {
  Rank own;
  double ticketEnds = 0;
  double fruitless = 0;  ///< seconds for which it has had the right of way, and hardly moved
  Rank borrowed;
  double loanEnds = 0;
  Vec2 wayOut;  ///< from the lender's way
  bool heldUp = false;

  [[nodiscard]] Rank rank() const { return std::min(own, borrowed); }
  [[nodiscard]] bool givesWay() const { return borrowed < own; }
};

enum class Stage : std::uint8_t { kIdle, kWanted, kWalking, kWaitingToAct, kOnLink, kArrived, kFailed };

/// An order to go somewhere, and how far it has got.
struct Journey {
  Stage stage = Stage::kIdle;
  bool queued = false;
  bool abandoned = false;       ///< it ends when the agent is next on the ground
  double reviewAt = kInfinity;  ///< when to plan again, since a better way may have opened
  std::size_t next = 0;         ///< the point that it is heading for
  std::size_t nextStep = 0;
  double waited = 0;  ///< seconds at the start of the link that it is on
  std::size_t nextLink = 0;
  std::size_t pointsPassed = 0;
  double nearest = kInfinity;  ///< that it has come to the next point
  bool cutsBends = true;       ///< until it has lost its course by that
  int blindChecks = 0;         ///< in a row, at which it had no straight walk to the next point
  double pace = kInfinity;     ///< the most speed, which falls each time that it loses its course
  Path path;
  PathRequest request;

  /// It cannot take another path yet.
  [[nodiscard]] bool isCommitted() const { return stage == Stage::kOnLink || stage == Stage::kWaitingToAct; }
};

/// What a behaviour remembers.
struct Memory {
  std::size_t count = 0;  ///< of points patrolled, or of bounds made
  double due = 0;         ///< the time before which it does nothing new
  const Cover* cover = nullptr;
  bool direct = false;  ///< it steers straight for its aim, with no path
  bool caught = false;
  Vec2 velocity;  ///< that the game has set
  AgentId target = kNoAgent;
  bool seen = false;
  std::optional<Vec3> lastKnown;
  bool headingForLastKnown = false;
};

struct Agent {
  AgentId id = 0;

  bool done = false;
  bool stuck = false;
  bool attacking = false;
  Place place;  ///< with no polygon on a link, or where the ground has gone
  /// Of its last polygon. These stay good when the graph changes.
  PolygonId origin = kNone;
  std::uint32_t sector = kNone;
  double radius = 0;
  Jam jam;
  Vec2 velocity;
  Vec2 heading{1, 0};
  Vec2 wanted;         ///< the velocity that its behaviour or its path asks for
  double stalled = 0;  ///< seconds since it last got further
  std::shared_ptr<const QueryFilter> filter;
  AgentOptions options;
  Memory memory;
  SeededRandom random{0};
  Behaviour behaviour;
  Journey journey;

  void standAt(const Place& spot) {
    place = spot;
    if (place.polygon == kNone) return;
    origin = filter->mesh().polygons[place.polygon].origin;
    sector = filter->mesh().polygons[place.polygon].sector;
  }
  [[nodiscard]] bool isOnGround() const { return place.polygon != kNone && !journey.isCommitted(); }
  [[nodiscard]] bool canWalkTo(Vec3 point) const { return runtime::canWalkTo(*filter, place, point); }
  [[nodiscard]] double topSpeed() const {
    return journey.stage == Stage::kWalking ? std::min(options.speed, journey.pace) : options.speed;
  }
};

/// Finds the agents near a point, by a grid that is filled anew at each step.
class Neighbours {
 public:
  static constexpr double kReach = 2.5;  ///< metres

  void fill(const std::vector<Figure>& figures, std::size_t slots);
  /// The agent must have been among the figures.
  Figure& of(std::uint32_t slot) { return sorted_[places_[slot]]; }

  /// Calls visit(figure) for at least those within `reach`, until it returns false.
  template <class Visit>
  void forEachNear(Vec3 point, double reach, Visit visit) const {
    const std::int64_t last = cellOf(point.y + reach);
    for (std::int64_t row = cellOf(point.y - reach); row <= last; ++row) {
      for (std::int64_t column = cellOf(point.x - reach); column <= cellOf(point.x + reach); ++column) {
        const std::size_t bucket = bucketOf(column, row);
        for (std::uint32_t i = firsts_[bucket]; i < firsts_[bucket + 1]; ++i) {
          if (!visit(sorted_[i])) return;
        }
      }
    }
  }

 private:
  static std::int64_t cellOf(double coordinate) { return static_cast<std::int64_t>(coordinate / (2 * kReach) + 1e9); }
  /// The grid wraps round, so that its size follows the number of agents and not that of the level.
  [[nodiscard]] std::size_t bucketOf(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>((row & (width_ - 1)) * width_ + (column & (width_ - 1)));
  }

  std::int64_t width_ = 1;
  std::vector<std::uint32_t> firsts_;
  std::vector<Figure> sorted_;
  std::vector<std::uint32_t> places_;  // in sorted_, for each slot
};

struct World {
  World(const NavGraph& navGraph, CrowdOptions crowdOptions) : graph(navGraph), options(std::move(crowdOptions)) {}

  [[nodiscard]] Agent* find(AgentId id) {
    const auto slot = slots.find(id);
    return slot == slots.end() ? nullptr : &agents[slot->second];
  }
  [[nodiscard]] std::uint32_t slotOf(const Agent& agent) const {
    return static_cast<std::uint32_t>(&agent - agents.data());
  }
  [[nodiscard]] Figure figureOf(const Agent& agent) const;
  /// Calls visit(figure, way) for the others on its floor that are within reach, until it returns false.
  template <class Visit>
  void forEachNeighbour(const Agent& agent, double reach, Visit visit) const {
    const std::uint32_t space = store.warps ? agent.sector : 0;
    neighbours.forEachNear(agent.place.position, reach, [&](const Figure& other) {
      const Vec3 way = other.position - agent.place.position;
      return dot(plan(way), plan(way)) > reach * reach || other.slot == slotOf(agent) || other.space != space ||
             std::abs(way.z) > store.agent.height || visit(other, plan(way));
    });
  }
  [[nodiscard]] Location locationOf(const Agent& agent) const;
  void tell(CrowdEvent::Kind kind, const Agent& agent, const Edge* edge = nullptr, AgentId target = kNoAgent);
  /// True for each agent in one step of every few, to spread costly checks.
  [[nodiscard]] bool isTurnOf(const Agent& agent) const { return (steps + agent.id) % 8 == 0; }

  const NavGraph& graph;
  const Store& store = graph.store();
  CrowdOptions options;
  Planner planner{graph};
  Tactics tactics{graph};
  std::vector<Agent> agents;
  std::unordered_map<AgentId, std::uint32_t> slots;
  AgentId added = 0;
  std::uint64_t tickets = 0;
  double widest = 0;  ///< radius of any agent so far
  std::vector<Figure> figures;
  Neighbours neighbours;
  std::deque<AgentId> waitingForPaths;
  AgentId planningFor = kNoAgent;
  std::set<const Cover*> coverTaken;
  std::vector<CrowdEvent> events;  ///< since the last step ended
  std::vector<CrowdEvent> told;    ///< up to then; the game may be going through them while more come
  /// For events that come between two steps, since their tiles may be dropped before they are told.
  std::map<const Edge*, Edge> copiedEdges;
  std::vector<std::shared_ptr<const QueryFilter>> filters;  ///< one for each kind of actor
  std::uint64_t revision = store.revision;

  double time = 0;
  double tick = 0;  ///< the length of this step
  std::uint64_t steps = 0;
};

// decisions.cpp and hunt.cpp: behaviours give orders, or set Agent::wanted themselves.
void think(World& world, Agent& agent);
void hunt(World& world, Agent& agent, const Hunt& hunt);
void leaveCover(World& world, Agent& agent);

// catch_up.cpp
std::shared_ptr<const QueryFilter> filterFor(World& world, const Actor& actor);
/// Puts an agent on the ground under it, or out of the obstacle that it is in. It may be left with no polygon.
void findGround(const World& world, Agent& agent);
/// Puts each agent on the ground as it now is, and has those plan again whose paths the changes touch.
void catchUpWithGraph(World& world);

// follow_path.cpp
void planAgain(World& world, Agent& agent);
/// The link that it is on or is waiting at, or null.
const PathLink* linkOf(const Journey& journey);
void goTo(World& world, Agent& agent, const PathEnd& goal, bool partial = false, NodeId watcher = kNoNode);
/// Takes effect once it is off any link.
void halt(Agent& agent);
/// Whether it has no journey under way, and is not waiting to try one again.
bool isFree(const World& world, const Agent& agent);
void planPaths(World& world);
void followPath(World& world, Agent& agent);
void finishAction(World& world, Agent& agent);

// steering.cpp: each gives a velocity.
Vec2 arriveAt(const Agent& agent, Vec2 point, double tick);
Vec2 alongWalls(const Agent& agent, Vec2 velocity);
Vec2 withFlock(const World& world, const Agent& agent, const Flock& flock);
/// Agent::wanted, less what would take it into others.
Vec2 amongOthers(const World& world, const Agent& agent);

// bodies.cpp
/// Steers an agent that is on the ground, and moves it as far as the ground and other bodies let it.
void moveAmongBodies(World& world, Agent& agent);

}  // namespace navbake::runtime
