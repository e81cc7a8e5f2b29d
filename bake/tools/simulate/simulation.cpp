#include "bake/tools/simulate/simulation.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/runtime/planner.h"

namespace navbake {
namespace {

// In seconds.
constexpr double kUsualRun = 60;
constexpr double kLongestRun = 3600;
constexpr double kMostTrackPoints = 4e6;
constexpr int kMostDraws = 200;

bool hasAnEnd(const Behaviour& behaviour) {
  const auto* patrol = std::get_if<Patrol>(&behaviour);
  return std::holds_alternative<Seek>(behaviour) || std::holds_alternative<TakeCover>(behaviour) ||
         std::holds_alternative<Advance>(behaviour) || (patrol != nullptr && patrol->order == Patrol::Order::kOneWay);
}

/// What tells an agent's own moves from teleports. In the working frame.
struct Motion {
  double speed = 0;
  Vec3 feet;            ///< after the last tick
  bool onLift = false;  ///< which goes at a speed of its own
};

class Simulation {
 public:
  Simulation(NavGraph& graph, const Scenario& scenario)
      : graph_(graph), scenario_(scenario), obstacles_(scenario.blocks.size()) {
    placeBlocks();
    for (const Squad& squad : scenario.squads) {
      members_[squad.name] = {static_cast<AgentId>(report_.agents.size()), squad.count};
      for (std::size_t number = 0; number < squad.count; ++number) addAgent(squad, number);
    }
    for (const Squad& squad : scenario.squads) {
      for (std::size_t number = 0; number < squad.count; ++number) giveOrders(squad, number);
    }
  }

  SimulationReport run(bool keepsTracks) && {
    const bool allEnd =
        std::ranges::count(ends_, true) > 0 && std::ranges::all_of(scenario_.squads, [](const Squad& squad) {
          return hasAnEnd(squad.behaviour) || std::holds_alternative<Idle>(squad.behaviour);
        });
    const double usual = allEnd ? kLongestRun : kUsualRun;
    const double limit = scenario_.seconds > 0 ? scenario_.seconds : usual;
    std::size_t stride = std::max<std::size_t>(1, static_cast<std::size_t>(std::lround(0.2 / scenario_.tick)));
    for (std::size_t step = 0; report_.seconds < limit - 1e-9; ++step) {
      if (keepsTracks && step % stride == 0) record(stride);
      placeBlocks();
      crowd_.step(scenario_.tick);
      report_.seconds = static_cast<double>(step + 1) * scenario_.tick;
      for (const CrowdEvent& event : crowd_.events()) note(event);
      if (keepsTracks) noteTeleports();
      if (!takeStock() && allEnd) break;
    }
    for (AgentId id = 0; id < report_.agents.size() && allEnd && scenario_.seconds == 0; ++id) {
      AgentReport& agent = report_.agents[id];
      if (!ends_[id] || agent.outcome != Outcome::kMoving) continue;
      agent.outcome = Outcome::kStuck;
      agent.cause = "it has not arrived in an hour";
    }
    if (keepsTracks) record(stride);
    report_.trackInterval = static_cast<double>(stride) * scenario_.tick;
    return std::move(report_);
  }

 private:
  void placeBlocks() {
    const double now = report_.seconds + 1e-9;
    for (std::size_t i = 0; i < obstacles_.size(); ++i) {
      const TimedBlock& block = scenario_.blocks[i];
      std::optional<ObstacleId>& id = obstacles_[i];
      if (id && now >= block.until) {
        graph_.removeObstacle(*id);
        id.reset();
      } else if (!id && now >= block.from && now < block.until) {
        const Result<ObstacleId> added = graph_.addObstacle({block.shape});
        if (!added) throw InputError(added.error());
        id = *added;
      }
    }
  }

  /// A random place is one that there is a path to from `from`, if that is given.
  Location locate(const ScenarioPlace& place, const Actor& actor, const Location* from) {
    if (!place.node.empty()) {
      const auto node = graph_.nodeNamed(place.node);
      if (!node) throw InputError(place.origin + "the graph has no node named " + inQuotes(place.node));
      return graph_.locationOf(*node).value_or(Location{});
    }
    if (place.point) {
      const auto found = graph_.locate({*place.point, {}}, actor);
      if (!found) throw InputError(place.origin + "the point " + formatPoint(*place.point) + " is off the graph");
      return *found;
    }
    for (int draw = 0; draw < kMostDraws; ++draw) {
      const auto found = graph_.locate(graph_.randomLocation(random_).value_or(Location{}), actor);
      if (found && (from == nullptr || planner_.find({*from, *found, actor, Search::kQuick}) == PathStatus::kFound)) {
        return *found;
      }
    }
    if (from == nullptr) throw InputError(place.origin + "no room is found for an agent of that radius");
    return *from;
  }

  void addAgent(const Squad& squad, std::size_t number) {
    const Location place = locate(squad.at, squad.options.actor, nullptr);
    AgentOptions options = squad.options;
    options.group = members_[squad.name].first;
    if (const auto added = crowd_.add(place, options); !added) throw InputError(squad.origin + added.error());
    report_.agents.push_back({.name = squad.count == 1 ? squad.name : squad.name + " " + std::to_string(number + 1),
                              .behaviour = kBehaviourNames.at(squad.behaviour.index()),
                              .place = place,
                              .radius = std::max(options.actor.radius(), graph_.agent().radius)});
    ends_.push_back(hasAnEnd(squad.behaviour));
    motions_.push_back({options.speed, graph_.frame().toWorking(place.position)});
  }

  void giveOrders(const Squad& squad, std::size_t number) {
    const auto id = static_cast<AgentId>(members_[squad.name].first + number);
    AgentReport& report = report_.agents[id];
    std::vector<PathEnd> places;
    Location last = report.place;
    const bool isThreat =
        !std::holds_alternative<Seek>(squad.behaviour) && !std::holds_alternative<Patrol>(squad.behaviour);
    for (const ScenarioPlace& place : squad.places) {
      // A threat need not stand on the graph.
      last = isThreat && place.point ? Location{*place.point, {}}
                                     : locate(place, squad.options.actor, isThreat ? nullptr : &last);
      places.push_back(last);
    }
    if (!places.empty() && !isThreat) report.goal = last.position;
    const auto [first, count] = squad.other.empty() ? std::pair(kNoAgent, std::size_t{1}) : members_.at(squad.other);
    const auto other = static_cast<AgentId>(first + number % count);
    Behaviour behaviour = squad.behaviour;
    if (auto* seek = std::get_if<Seek>(&behaviour)) seek->goal = last;
    if (auto* patrol = std::get_if<Patrol>(&behaviour)) patrol->points = places;
    if (auto* pursue = std::get_if<Pursue>(&behaviour)) pursue->target = other;
    if (auto* flee = std::get_if<Flee>(&behaviour)) *flee = {other, last.position, flee->distance};
    if (auto* follow = std::get_if<Follow>(&behaviour)) {
      *follow = {other, slotIn(squad.formation, number / count, squad.spacing)};
    }
    if (auto* cover = std::get_if<TakeCover>(&behaviour)) cover->threat = last.position;
    if (auto* advance = std::get_if<Advance>(&behaviour)) {
      const std::size_t partner = number ^ 1U;
      *advance = {partner < squad.count ? static_cast<AgentId>(id - number + partner) : kNoAgent, last.position,
                  advance->stride};
    }
    if (auto* hunt = std::get_if<Hunt>(&behaviour)) {
      for (AgentId target = first; target < first + count; ++target) hunt->targets.push_back(target);
    }
    crowd_.setBehaviour(id, std::move(behaviour));
  }

  void note(const CrowdEvent& event) {
    AgentReport& agent = report_.agents[event.agent];
    if (event.kind == CrowdEvent::Kind::kArrived) ++agent.arrivals;
    if (event.kind == CrowdEvent::Kind::kAttack) ++agent.attacks;
    if (event.kind != CrowdEvent::Kind::kAction) return;
    ++report_.actions.at(static_cast<std::size_t>(event.edge->type));
    motions_[event.agent].onLift = event.edge->type == EdgeType::kTeleport && !event.edge->vanishes();
  }

  /// A warp raises no event, so a teleport is known by a move that the agent's own speed cannot make in one tick.
  void noteTeleports() {
    for (AgentId id = 0; id < motions_.size(); ++id) {
      Motion& motion = motions_[id];
      const AgentState state = crowd_.state(id).value_or(AgentState{});
      const Vec3 feet = graph_.frame().toWorking(state.place.position);
      const Vec3 move = feet - std::exchange(motion.feet, feet);
      // With room for a push from others, a steep slope and a step.
      const double stride = motion.speed * scenario_.tick;
      const bool isTooFar = length(plan(move)) > 1.25 * stride + 2 * report_.agents[id].radius ||
                            std::abs(move.z) > 2 * stride + graph_.agent().height;
      if (isTooFar && !motion.onLift) report_.agents[id].teleports.push_back(report_.seconds);
      motion.onLift = motion.onLift && state.activity == Activity::kActing;
    }
  }

  /// Returns whether any agent is still on its way to an end. One that was stuck stays so, even if it gets free.
  bool takeStock() {
    bool underWay = false;
    for (AgentId id = 0; id < report_.agents.size(); ++id) {
      AgentReport& agent = report_.agents[id];
      const auto state = agent.outcome == Outcome::kMoving ? crowd_.state(id) : std::nullopt;
      if (!state) continue;
      agent.place = state->place;
      agent.seconds = report_.seconds;
      if (state->arrived) agent.outcome = Outcome::kArrived;
      if (state->stuck) {
        agent.outcome = Outcome::kStuck;
        agent.cause = state->activity == Activity::kPlanning ? "there is no path" : "it gets no further";
      }
      underWay = underWay || (ends_[id] && agent.outcome == Outcome::kMoving);
    }
    return underWay;
  }

  /// When the tracks grow too long, every other point is dropped and the stride doubles.
  void record(std::size_t& stride) {
    for (AgentId id = 0; id < report_.agents.size(); ++id) {
      report_.agents[id].track.push_back(
          graph_.frame().toWorking(crowd_.state(id).value_or(AgentState{}).place.position));
    }
    const std::size_t points = report_.agents[0].track.size();
    if (static_cast<double>(points * report_.agents.size()) < kMostTrackPoints || points % 2 == 0) return;
    stride *= 2;
    for (AgentReport& agent : report_.agents) {
      for (std::size_t i = 0; 2 * i < points; ++i) agent.track[i] = agent.track[2 * i];
      agent.track.resize(points / 2 + 1);
    }
  }

  NavGraph& graph_;
  const Scenario& scenario_;
  Crowd crowd_{graph_, {.seed = scenario_.seed, .searchBudget = 100000}};
  Planner planner_{graph_};
  SeededRandom random_{scenario_.seed};
  std::vector<std::optional<ObstacleId>> obstacles_;                // for each block, while it stands
  std::map<std::string, std::pair<AgentId, std::size_t>> members_;  // the first of each squad, and their number
  std::vector<bool> ends_;                                          // whether each agent's behaviour has one
  std::vector<Motion> motions_;
  SimulationReport report_;
};

}  // namespace

SimulationReport simulate(NavGraph graph, const Scenario& scenario, bool keepsTracks) {
  return Simulation(graph, scenario).run(keepsTracks);
}

}  // namespace navbake
