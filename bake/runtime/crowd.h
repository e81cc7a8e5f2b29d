// Agents that move on a graph. The same calls with the same seed give the same movement.
#pragma once

#include <functional>

#include "bake/runtime/behaviours.h"
#include "bake/runtime/nav_graph.h"

namespace navbake {

/// In metres and seconds.
struct AgentOptions {
  Actor actor;
  double speed = 3.5;
  double acceleration = 14;
  double separation = 1;  ///< how hard it keeps its distance from other agents; with 0 it walks through them
  double avoidance = 1;   ///< how hard it steps aside for those that it is about to meet
  double retry = 1;       ///< the wait before it plans again, when there is no path
  double patience = 8;    ///< it is stuck once it has got no further for this long, or four times that in a queue
  std::uint32_t group = 0;
  /// After kAction it waits for Crowd::finishAction. Otherwise it goes along the edge at its usual speed.
  bool waitsForActions = false;
};

enum class Activity : std::uint8_t {
  kStanding,
  kPlanning,  ///< waiting for a path, or to try again
  kMoving,
  kActing,  ///< on a link, or waiting for the game
  kAttacking,
};

/// In the level's own axes and units.
struct AgentState {
  Location place;
  Vec3 velocity;
  Activity activity = Activity::kStanding;
  bool arrived = false;  ///< at the end of a behaviour that has one
  bool stuck = false;
  AgentId target = kNoAgent;  ///< that it hunts
  Vec3 aim;                   ///< the next bend of its path, or the end of its link; with neither, its own position
};

struct CrowdEvent {
  enum class Kind : std::uint8_t {
    kArrived,  ///< at a goal, a point of a patrol, cover, or the agent that it pursues
    kAction,   ///< the edge ahead takes more than walking
    kNoPath,   ///< it will try again
    kStuck,
    kAttack,  ///< it has come within range of a target that it sees
  };

  Kind kind = Kind::kArrived;
  AgentId agent = 0;
  Vec3 position;
  const Edge* edge = nullptr;  ///< for kAction
  AgentId target = kNoAgent;   ///< for kAttack
};

struct CrowdOptions {
  std::uint64_t seed = 1;
  /// The nodes that searches may expand in one step, for all agents together. Those that must wait for a path stand.
  std::size_t searchBudget = 4000;
  /// The game's own test of sight between two agents' feet, in place of Tactics::sees.
  std::function<bool(Vec3, Vec3)> sees;
};

/// For one thread. The graph must outlive it, and may be changed between steps.
class Crowd {
 public:
  explicit Crowd(const NavGraph& graph, CrowdOptions options = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Ids count from 0, and are not used again. Fails if the place is off the ground, or an option is out of range.
  Result<AgentId> add(const PathEnd& place, const AgentOptions& options = {}, Behaviour behaviour = Idle{});
  bool remove(AgentId agent);
  /// An agent that is on a link first goes to its end.
  bool setBehaviour(AgentId agent, Behaviour behaviour);
  /// Its top speed, from 0.001 to 1e6 metres a second.
  bool setSpeed(AgentId agent, double speed);
  /// In place of its behaviour, it keeps to this velocity as far as its top speed, the ground and other agents allow.
  bool setVelocity(AgentId agent, Vec3 velocity);
  /// For an agent that the game moves, such as the player's. Returns false if the place is off the ground.
  bool moveTo(AgentId agent, const PathEnd& place);
  /// Stops an agent that is on a link, so that the game can animate the rest, and then call `finishAction` or `moveTo`.
  bool takeOver(AgentId agent);
  /// The game has carried out the action: the agent is at its end, or for a door may go through.
  bool finishAction(AgentId agent);
  /// Hunters of this agent that are within `range` metres learn where it is.
  void makeNoise(AgentId source, double range);

  /// At most a second.
  void step(double seconds);

  /// Of the last step.
  [[nodiscard]] std::span<const CrowdEvent> events() const;
  [[nodiscard]] std::optional<AgentState> state(AgentId agent) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navbake
