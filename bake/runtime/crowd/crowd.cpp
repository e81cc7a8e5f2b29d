#include "bake/runtime/crowd.h"

#include "bake/core/text.h"
#include "bake/runtime/crowd/world.h"
#include "bake/runtime/search/joins.h"

namespace navbake {
namespace runtime {

World::World(const NavGraph& navGraph, CrowdOptions crowdOptions)
    : graph(navGraph),
      store(navGraph.store()),
      options(std::move(crowdOptions)),
      planner(navGraph),
      tactics(navGraph),
      revision(store.revision),
      sectorsOverlap(std::ranges::any_of(store.edges, &StoredEdge::warps)) {}

Location World::locationOf(const Agent& agent) const {
  const Vec3 position = store.frame.toFile(agent.place.position);
  if (agent.place.polygon == kNone) return {position, {}};
  const MeshFace& face = agent.filter->mesh().polygons[agent.place.polygon];
  return {position, store.sectorNames[face.sector], face.origin};
}

void World::tell(CrowdEvent::Kind kind, const Agent& agent, const Edge* edge, AgentId target) {
  events.push_back({kind, agent.id, store.frame.toFile(agent.place.position), edge, target});
}

namespace {

std::shared_ptr<const QueryFilter> filterFor(World& world, const Actor& actor) {
  const auto known = std::ranges::find_if(world.filter, [&](const auto& filter) { return filter->actor() == actor; });
  return known != world.filter.end() ? *known
                                     : world.filter.emplace_back(std::make_shared<QueryFilter>(world.store, actor));
}

/// After a change, the ground may be divided into other polygons.
void catchUpWithGraph(World& world) {
  if (std::exchange(world.revision, world.store.revision) == world.store.revision) return;
  world.filter.clear();
  for (Agent& agent : world.agents) {
    const std::shared_ptr<const QueryFilter> filter = filterFor(world, agent.options.actor);
    if (&filter->mesh() != &agent.filter->mesh() && agent.place.polygon != kNone) {
      const auto end = endAt(*filter, world.locationOf(agent));
      agent.place.polygon = end ? end->place.polygon : kNone;
      if (end && agent.journey.stage != Stage::kOnLink) agent.place = end->place;
    }
    agent.filter = filter;
  }
}

bool isOnGround(const Agent& agent) {
  return agent.present && agent.place.polygon != kNone && agent.journey.stage != Stage::kOnLink &&
         agent.journey.stage != Stage::kWaitingToAct;
}

void move(const World& world, Agent& agent) {
  const Vec2 change = amongOthers(world, agent) - agent.velocity;
  const double most = agent.options.acceleration * world.tick;
  agent.velocity = agent.velocity + (length(change) > most ? normalized(change) * most : change);
  if (length(agent.velocity) > agent.options.speed) agent.velocity = normalized(agent.velocity) * agent.options.speed;
  if (dot(agent.velocity, agent.velocity) < 1e-6) {
    agent.velocity = {};
    return;
  }
  const Vec2 before = plan(agent.place.position);
  agent.place = slide(*agent.filter, agent.place, agent.velocity * world.tick);
  agent.velocity = (plan(agent.place.position) - before) * (1 / world.tick);
  if (length(agent.velocity) > 0.2 * agent.options.speed) agent.heading = normalized(agent.velocity);
}

void watchProgress(World& world, Agent& agent) {
  const Stage stage = agent.journey.stage;
  if (stage == Stage::kWalking || stage == Stage::kFailed) agent.stalled += world.tick;
  if (stage == Stage::kIdle) agent.stalled = 0;
  const bool stuck = agent.stalled > agent.options.patience;
  if (stuck && !agent.stuck) world.tell(CrowdEvent::Kind::kStuck, agent);
  agent.stuck = stuck;
}

void advance(World& world) {
  catchUpWithGraph(world);
  // All steer by where the others were when the step began.
  world.figures.clear();
  for (const Agent& agent : world.agents) {
    if (!isOnGround(agent)) continue;
    world.figures.push_back({agent.place.position, agent.velocity,
                             std::max(agent.options.actor.radius(), world.store.agent.radius), agent.id,
                             world.sectorsOverlap ? agent.filter->mesh().polygons[agent.place.polygon].sector : 0,
                             agent.options.group, agent.wanted == Vec2{}});
  }
  world.neighbours.fill(world.figures);
  planPaths(world);
  for (Agent& agent : world.agents) {
    if (!agent.present) continue;
    agent.wanted = {};
    if (agent.place.polygon != kNone) think(world, agent);
    followPath(world, agent);
    if (isOnGround(agent)) move(world, agent);
    watchProgress(world, agent);
  }
}

Activity activityOf(const Agent& agent) {
  const Stage stage = agent.journey.stage;
  if (stage == Stage::kOnLink || stage == Stage::kWaitingToAct) return Activity::kActing;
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
  const auto isAmount = [](double value) { return value >= 0 && value <= 1e6; };
  if (!std::ranges::all_of(std::array{options.speed - 0.001, options.acceleration - 0.001, options.separation,
                                      options.avoidance, options.retry, options.patience},
                           isAmount)) {
    return Failure{"an agent's speed and acceleration must be more than 0, and its other options 0 or more"};
  }
  if (world.store.mesh->polygons.empty()) {
    return Failure{"the graph has no polygons or surface to move on; bake it again"};
  }
  runtime::catchUpWithGraph(world);
  const auto filter = runtime::filterFor(world, options.actor);
  const auto end = endAt(*filter, place);
  if (!end || end->place.polygon == runtime::kNone) {
    return Failure{"the point " + formatPoint(place.point) + " is off the graph"};
  }
  const auto id = static_cast<AgentId>(world.agents.size());
  runtime::Agent& agent = world.agents.emplace_back();
  agent.id = id;
  agent.place = end->place;
  agent.filter = filter;
  agent.options = options;
  agent.random = SeededRandom(SeededRandom(world.options.seed).next() ^ SeededRandom(id).next());
  agent.behaviour = std::move(behaviour);
  return id;
}

bool Crowd::remove(AgentId agent) {
  if (!setBehaviour(agent, Idle{})) return false;
  parts_->agents[agent].present = false;
  parts_->agents[agent].journey = {};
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

bool Crowd::moveTo(AgentId agent, const PathEnd& place) {
  runtime::catchUpWithGraph(*parts_);
  runtime::Agent* own = parts_->find(agent);
  const auto end = own == nullptr ? std::nullopt : endAt(*own->filter, place);
  if (!end || end->place.polygon == runtime::kNone) return false;
  if (parts_->planningFor == agent) parts_->planningFor = kNoAgent;
  own->place = end->place;
  own->journey = {};
  return true;
}

bool Crowd::finishAction(AgentId agent) {
  runtime::catchUpWithGraph(*parts_);
  runtime::Agent* own = parts_->find(agent);
  if (own == nullptr || own->journey.stage != runtime::Stage::kWaitingToAct) return false;
  runtime::finishAction(*parts_, *own);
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
                    own->memory.target};
}

}  // namespace navbake
