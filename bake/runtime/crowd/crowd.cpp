#include "bake/runtime/crowd.h"

#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/crowd/world.h"
#include "bake/runtime/search/joins.h"

namespace navbake {
namespace runtime {

Location World::locationOf(const Agent& agent) const {
  return {store.frame.toFile(agent.place.position), store.sectorNames[agent.sector], agent.origin};
}

Figure World::figureOf(const Agent& agent) const {
  return {agent.place.position,           agent.velocity,      agent.radius,          agent.jam.rank(), slotOf(agent),
          store.warps ? agent.sector : 0, agent.options.group, agent.wanted == Vec2{}};
}

void World::tell(CrowdEvent::Kind kind, const Agent& agent, const Edge* edge, AgentId target) {
  events.push_back({kind, agent.id, store.frame.toFile(agent.place.position), edge, target});
}

namespace {

/// Time spent in a queue counts for this much of an agent's patience.
constexpr double kQueuing = 0.25;

bool isAmount(double value) { return value >= 0 && value <= 1e6; }

void watchProgress(World& world, Agent& agent) {
  const Stage stage = agent.journey.stage;
  if (stage == Stage::kWalking || stage == Stage::kFailed) {
    agent.stalled += world.tick * (agent.jam.heldUp && agent.stalled > 1 ? kQueuing : 1);
  }
  if (stage == Stage::kIdle) agent.stalled = 0;
  const bool stuck = agent.stalled > agent.options.patience;
  if (stuck && !agent.stuck) world.tell(CrowdEvent::Kind::kStuck, agent);
  agent.stuck = stuck;
}

void advance(World& world) {
  catchUpWithGraph(world);
  planPaths(world);
  world.figures.clear();
  for (const Agent& agent : world.agents) {
    if (agent.isOnGround()) world.figures.push_back(world.figureOf(agent));
  }
  world.neighbours.fill(world.figures, world.agents.size());
  for (Agent& agent : world.agents) {
    const bool hasFigure = agent.isOnGround();
    agent.wanted = {};
    if (agent.place.polygon != kNone) think(world, agent);
    followPath(world, agent);
    if (hasFigure && agent.isOnGround()) moveAmongBodies(world, agent);
    watchProgress(world, agent);
  }
}

Vec3 aimOf(const Agent& agent) {
  const Journey& journey = agent.journey;
  if (const PathLink* link = linkOf(journey)) return journey.path.points[link->last];
  return journey.stage == Stage::kWalking ? journey.path.points[journey.next] : agent.place.position;
}

Activity activityOf(const Agent& agent) {
  const Stage stage = agent.journey.stage;
  if (agent.journey.isCommitted()) return Activity::kActing;
  if (agent.attacking) return Activity::kAttacking;
  if (stage == Stage::kWanted || stage == Stage::kFailed) return Activity::kPlanning;
  return stage == Stage::kWalking || agent.wanted != Vec2{} ? Activity::kMoving : Activity::kStanding;
}

}  // namespace
}  // namespace runtime

struct Crowd::Parts : runtime::World {
  using World::World;
};

Crowd::Crowd(const NavGraph& graph, CrowdOptions options)
    : parts_(std::make_unique<Parts>(graph, std::move(options))) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Result<AgentId> Crowd::add(const PathEnd& place, const AgentOptions& options, Behaviour behaviour) {
  runtime::World& world = *parts_;

  if (!std::ranges::all_of(std::array{options.speed - 0.001, options.acceleration - 0.001, options.separation,
                                      options.avoidance, options.retry, options.patience},
                           runtime::isAmount)) {
    return Failure{"an agent's speed and acceleration must be more than 0, and its other options 0 or more"};
  }
  if (!world.store.hasGround) {
    return Failure{"the graph has no polygons or surface to move on; bake it again"};
  }
  runtime::catchUpWithGraph(world);
  const auto filter = runtime::filterFor(world, options.actor);
  const auto end = endAt(*filter, place);
  if (!end || end->place.polygon == runtime::kNone) {
    return Failure{"the point " + formatPoint(place.point) + " is off the graph"};
  }
  if (world.added == kNoAgent) return Failure{"the crowd has used all of its ids"};
  const AgentId id = world.added++;
  runtime::Agent& agent = world.agents.emplace_back();
  world.slots[id] = world.slotOf(agent);
  agent.id = id;
  agent.filter = filter;
  agent.standAt(end->place);
  agent.radius = filter->layout().clearance();
  world.widest = std::max(world.widest, agent.radius);
  agent.options = options;
  agent.random = SeededRandom(SeededRandom(world.options.seed).next() ^ SeededRandom(id).next());
  agent.behaviour = std::move(behaviour);
  return id;
}

bool Crowd::remove(AgentId agent) {
  if (!setBehaviour(agent, Idle{})) return false;
  runtime::World& world = *parts_;
  const std::uint32_t slot = world.slots[agent];
  std::swap(world.agents[slot], world.agents.back());
  world.slots[world.agents[slot].id] = slot;
  world.slots.erase(agent);
  world.agents.pop_back();
  return true;
}

bool Crowd::setBehaviour(AgentId agent, Behaviour behaviour) {
  runtime::Agent* own = parts_->find(agent);
  if (own == nullptr) return false;
  if (parts_->planningFor == agent) parts_->planningFor = kNoAgent;
  leaveCover(*parts_, *own);
  halt(*own);
  own->behaviour = std::move(behaviour);
  own->memory = {};
  own->done = own->attacking = false;
  own->stalled = 0;
  return true;
}

bool Crowd::setSpeed(AgentId agent, double speed) {
  runtime::Agent* own = parts_->find(agent);
  if (own == nullptr || !runtime::isAmount(speed - 0.001)) return false;
  own->options.speed = speed;
  return true;
}

bool Crowd::setVelocity(AgentId agent, Vec3 velocity) {
  if (!isInRange(velocity) || !setBehaviour(agent, Idle{})) return false;
  parts_->find(agent)->memory.velocity = plan(parts_->store.frame.toWorking(velocity));
  return true;
}

bool Crowd::takeOver(AgentId agent) {
  runtime::Agent* own = parts_->find(agent);
  if (own == nullptr || !own->journey.isCommitted()) return false;
  own->journey.stage = runtime::Stage::kWaitingToAct;
  own->velocity = {};
  return true;
}

bool Crowd::moveTo(AgentId agent, const PathEnd& place) {
  runtime::catchUpWithGraph(*parts_);
  runtime::Agent* own = parts_->find(agent);
  const auto end = own == nullptr ? std::nullopt : endAt(*own->filter, place);
  if (!end || end->place.polygon == runtime::kNone) return false;
  if (parts_->planningFor == agent) parts_->planningFor = kNoAgent;
  own->standAt(end->place);
  own->journey = {};
  return true;
}

bool Crowd::finishAction(AgentId agent) {
  runtime::catchUpWithGraph(*parts_);
  runtime::Agent* own = parts_->find(agent);
  if (own == nullptr || own->journey.stage != runtime::Stage::kWaitingToAct) return false;
  const std::size_t before = parts_->events.size();
  runtime::finishAction(*parts_, *own);
  for (CrowdEvent& event : std::span(parts_->events).subspan(before)) {
    if (event.edge != nullptr) event.edge = &(parts_->copiedEdges[event.edge] = *event.edge);
  }
  return true;
}

void Crowd::makeNoise(AgentId source, double range) {
  const runtime::Agent* loud = parts_->find(source);
  if (loud == nullptr) return;
  for (runtime::Agent& agent : parts_->agents) {
    const Hunt* hunt = std::get_if<Hunt>(&agent.behaviour);
    if (hunt == nullptr || agent.memory.seen || std::ranges::count(hunt->targets, source) == 0 ||
        distance(agent.place.position, loud->place.position) > range) {
      continue;
    }
    agent.memory.target = source;
    agent.memory.lastKnown = loud->place.position;
    agent.memory.headingForLastKnown = false;
  }
}

void Crowd::step(double seconds) {
  runtime::World& world = *parts_;
  if (seconds > 1e-6) {
    // Steering overshoots in moves of more than a tenth of a second.
    const int moves = static_cast<int>(std::ceil(std::min(seconds, 1.0) / 0.1001));
    world.tick = std::min(seconds, 1.0) / moves;
    for (int move = 0; move < moves; ++move) {
      world.time += world.tick;
      ++world.steps;
      runtime::advance(world);
    }
  }
  world.told.swap(world.events);
  world.events.clear();
}

std::span<const CrowdEvent> Crowd::events() const { return parts_->told; }

std::optional<AgentState> Crowd::state(AgentId agent) const {
  const runtime::Agent* own = parts_->find(agent);
  if (own == nullptr) return std::nullopt;
  return AgentState{parts_->locationOf(*own),
                    parts_->store.frame.toFile(atHeight(own->velocity, 0)),
                    runtime::activityOf(*own),
                    own->done,
                    own->stuck,
                    own->memory.target,
                    parts_->store.frame.toFile(runtime::aimOf(*own))};
}

}  // namespace navbake
