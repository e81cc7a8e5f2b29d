#include "bake/core/text.h"
#include "bake/runtime/crowd/world.h"
#include "bake/runtime/ground/locate.h"

namespace navbake::runtime {
namespace {

// In metres.
constexpr double kAtGoal = 0.1;
constexpr double kAtBend = 0.002;
constexpr double kProgress = 0.05;
constexpr double kHeldUp = 0.3;  ///< seconds without progress
/// In metres a second. An agent this slow takes any bend.
constexpr double kSurePace = 5;

/// What it costs to locate a query's ends and build its path, in nodes expanded.
constexpr std::size_t kQueryOverhead = 20;

void takePath(World& world, Agent& agent, PathStatus status) {
  Journey& journey = agent.journey;
  if (journey.isCommitted()) {
    planAgain(world, agent);
  } else if (status == PathStatus::kFound || status == PathStatus::kPartial) {
    journey.path = world.planner.path();
    for (Vec3& point : journey.path.points) point = world.store.frame.toWorking(point);
    journey.stage = Stage::kWalking;
    journey.next = journey.nextStep = journey.nextLink = journey.pointsPassed = 0;
    journey.nearest = journey.reviewAt = kInfinity;
    journey.abandoned = false;
  } else {
    journey.stage = Stage::kFailed;
    agent.memory.due = world.time + agent.options.retry;
    world.tell(CrowdEvent::Kind::kNoPath, agent);
  }
}

const PathLink* linkFrom(const Journey& journey, std::size_t point) {
  const std::vector<PathLink>& links = journey.path.links;
  return journey.nextLink < links.size() && links[journey.nextLink].first == point ? &links[journey.nextLink] : nullptr;
}

const PathStep* stepFrom(const Journey& journey, std::size_t point) {
  const std::vector<PathStep>& steps = journey.path.steps;
  return journey.nextStep < steps.size() && steps[journey.nextStep].first <= point ? &steps[journey.nextStep] : nullptr;
}

void headForNextPoint(Agent& agent) {
  Journey& journey = agent.journey;
  journey.stage = Stage::kWalking;
  if (linkFrom(journey, journey.next) != nullptr) {
    journey.stage = Stage::kOnLink;
    agent.place.polygon = kNone;
    return;
  }
  journey.nearest = kInfinity;
  // The first point is only where it was when it planned.
  if (journey.next > 0) ++journey.pointsPassed;
  if (++journey.next < journey.path.points.size()) return;
  journey.stage = Stage::kArrived;
  agent.stalled = 0;
}

bool endIfAbandoned(Agent& agent) {
  Journey& journey = agent.journey;
  if (agent.place.polygon == kNone || !std::exchange(journey.abandoned, false)) return false;
  journey.stage = journey.queued ? Stage::kWanted : Stage::kIdle;
  return true;
}

/// Tells of any action that begins at the point just reached.
void passPoint(World& world, Agent& agent) {
  if (endIfAbandoned(agent)) return;
  Journey& journey = agent.journey;
  const PathLink* link = linkFrom(journey, journey.next);
  // The graph may have changed since the plan.
  if (link != nullptr && agent.filter->costOf(link->edge) == kInfinity &&
      (agent.place.polygon != kNone || !world.store.isWhole(link->edge))) {
    journey.stage = Stage::kWanted;
    planAgain(world, agent);
    return;
  }
  if (const PathStep* step = stepFrom(journey, journey.next)) {
    ++journey.nextStep;
    world.tell(CrowdEvent::Kind::kAction, agent, step->edge);
    if (agent.options.waitsForActions && (!isOnFoot(step->edge->type) || step->edge->type == EdgeType::kDoor)) {
      journey.stage = Stage::kWaitingToAct;
      agent.velocity = {};
      return;
    }
  }
  headForNextPoint(agent);
}

void leaveLink(World& world, Agent& agent) {
  Journey& journey = agent.journey;
  const PathLink link = journey.path.links[journey.nextLink++];
  journey.next = link.last;
  journey.waited = 0;
  const NodeId node = world.store.edges[link.edge].to;
  agent.sector = world.store.nodes[node].sector;
  agent.standAt(agent.filter->layout().places[node]);
  // A link that has a width may have been crossed to one side of its node.
  const Vec3 end = journey.path.points[link.last];
  const PolygonId beside = agent.filter->mesh().trace(agent.place, plan(end), [](SideId) { return true; });
  if (beside != kNone && distance(end, agent.place.position) > kAtBend) {
    agent.standAt(agent.filter->mesh().placeIn(beside, plan(end)));
  }
  // An obstacle may have been put on the landing.
  if (agent.place.polygon == kNone) findGround(world, agent);
  agent.stalled = 0;
  passPoint(world, agent);
}

void moveOnLink(World& world, Agent& agent) {
  Journey& journey = agent.journey;
  const PathLink& link = journey.path.links[journey.nextLink];
  const StoredEdge& edge = world.store.edges[link.edge];
  const Action* action = edge.details != nullptr && edge.details->action ? &*edge.details->action : nullptr;
  const bool vanishes = edge.type == EdgeType::kTeleport && (action == nullptr || action->kind != kLiftKind);
  const auto secondsOf = [&](const char* key) {
    if (action == nullptr || edge.type != EdgeType::kTeleport) return 0.0;
    const auto found = action->properties.find(key);
    return found == action->properties.end() ? 0 : parseNumber(found->second).value_or(0);
  };
  if (journey.waited < secondsOf(vanishes ? "ride" : "wait")) {
    journey.waited += world.tick;
    agent.velocity = {};
    return;
  }
  const double ride = secondsOf("ride");
  const double speed =
      ride > 0 ? lengthOf(std::span(journey.path.points).subspan(link.first, link.last + 1 - link.first)) / ride
               : agent.options.speed;
  double rest = vanishes ? kInfinity : speed * world.tick;
  // The last point of a warp is the one before it, in another space.
  for (const std::size_t last = link.last - (edge.warps ? 1 : 0); journey.next <= last; ++journey.next) {
    const Vec3 way = journey.path.points[journey.next] - agent.place.position;
    if (length(plan(way)) > 1e-6) agent.velocity = normalized(plan(way)) * agent.options.speed;
    if (length(way) > rest) {
      agent.place.position = agent.place.position + normalized(way) * rest;
      return;
    }
    agent.place.position = journey.path.points[journey.next];
    rest -= length(way);
  }
  leaveLink(world, agent);
}

/// Where the ground of two sectors overlaps, it may have kept to the one that its path has left.
bool changesSector(const World& world, Agent& agent) {
  const Journey& journey = agent.journey;
  const auto entered =
      std::ranges::upper_bound(journey.path.sectors, journey.next, {}, [](const auto& entry) { return entry.first; });
  const std::uint32_t sector =
      entered == journey.path.sectors.begin() ? agent.sector : world.store.sectorNamed((entered - 1)->second);
  const auto place = sector == agent.sector
                         ? std::nullopt
                         : placeAt(world.store, agent.filter->layout(), agent.place.position, sector, kNone);
  if (!place || distance(place->position, agent.place.position) > kAtGoal ||
      !canWalkTo(*agent.filter, *place, journey.path.points[journey.next])) {
    return false;
  }
  agent.standAt(*place);
  return true;
}

/// Others may have pushed it behind a corner, or a door may have been locked.
void checkCourse(World& world, Agent& agent) {
  Journey& journey = agent.journey;
  const std::vector<Vec3>& points = journey.path.points;
  if (world.time >= journey.reviewAt) {
    journey.reviewAt = kInfinity;
    planAgain(world, agent);
  }
  // It may creep along a wall and so seem to get further.
  constexpr int kMostBlindChecks = 6;
  journey.blindChecks =
      agent.canWalkTo(points[journey.next]) || changesSector(world, agent) ? 0 : journey.blindChecks + 1;
  if (journey.blindChecks == 0) {
    const std::size_t after = journey.next + 1;
    // A bend that it has been pushed past need not be gone back to. The bends of a stealthy path are its purpose.
    if (after < points.size() && linkFrom(journey, journey.next) == nullptr &&
        stepFrom(journey, journey.next) == nullptr && agent.stalled > kHeldUp && journey.request.stealth == 0 &&
        agent.canWalkTo(points[after])) {
      headForNextPoint(agent);
    }
  } else if ((agent.stalled > 0.5 || journey.blindChecks > kMostBlindChecks) && !journey.queued &&
             world.planningFor != agent.id) {
    journey.blindChecks = 0;
    journey.cutsBends = false;
    // At the same pace it might overshoot the same bend for ever.
    journey.pace = std::max(kSurePace, agent.topSpeed() / 2);
    planAgain(world, agent);
  }
}

/// A hairpin that is cut short leaves the agent on the wrong side of its corner, and sliding away from it.
bool mustRoundBend(const Agent& agent) {
  const Journey& journey = agent.journey;
  const std::vector<Vec3>& points = journey.path.points;
  if (journey.next + 1 == points.size() || linkFrom(journey, journey.next) != nullptr) return false;
  const Vec2 toBend = plan(points[journey.next] - agent.place.position);
  const Vec3 after = points[journey.next + 1];
  // Several slight bends close together may add up to one, which shows by its being held up.
  const bool sharp = !journey.cutsBends || agent.stalled > kHeldUp ||
                     dot(normalized(toBend), normalized(plan(after - agent.place.position))) < 0.5;
  return sharp && length(toBend) > kAtBend && !agent.canWalkTo(after);
}

void walk(World& world, Agent& agent) {
  Journey& journey = agent.journey;
  const std::vector<Vec3>& points = journey.path.points;
  // Not by its top speed: a fast agent that is held up would take bends on the far side of a wall as passed.
  const double stride = length(agent.velocity) * world.tick;
  while (journey.stage == Stage::kWalking) {
    const bool isLast = journey.next + 1 == points.size() && linkFrom(journey, journey.next) == nullptr;
    const double apart = distance(plan(points[journey.next]), plan(agent.place.position));
    if (apart > (isLast ? kAtGoal : std::max(0.25, stride)) && journey.next > 0) {
      if (apart < journey.nearest - kProgress) {
        if (journey.nearest < kInfinity) agent.stalled = 0;
        journey.nearest = apart;
      }
      agent.wanted = isLast ? arriveAt(agent, plan(points[journey.next]), world.tick)
                            : normalized(plan(points[journey.next] - agent.place.position)) * agent.topSpeed();
      break;
    }
    if (journey.next > 0 && mustRoundBend(agent)) {
      agent.wanted = arriveAt(agent, plan(points[journey.next]), world.tick);
      break;
    }
    passPoint(world, agent);
  }
  if (journey.stage == Stage::kWalking && agent.place.polygon != kNone && world.isTurnOf(agent)) {
    checkCourse(world, agent);
  }
}

}  // namespace

void planAgain(World& world, Agent& agent) {
  if (world.planningFor == agent.id) world.planningFor = kNoAgent;
  if (!std::exchange(agent.journey.queued, true)) world.waitingForPaths.push_back(agent.id);
}

const PathLink* linkOf(const Journey& journey) {
  const std::vector<PathLink>& links = journey.path.links;
  const bool isBegun =
      journey.isCommitted() && journey.nextLink < links.size() && links[journey.nextLink].first <= journey.next;
  return isBegun ? &links[journey.nextLink] : nullptr;
}

void goTo(World& world, Agent& agent, const PathEnd& goal, bool partial, NodeId watcher) {
  Journey& journey = agent.journey;
  PathRequest& request = journey.request;
  request.to = goal;
  request.actor = agent.options.actor;
  request.search = Search::kQuick;
  request.partial = partial;
  request.coarse = world.store.nodes.size() > 5000;
  request.stealth = watcher == kNoNode ? 0 : 4.0;
  request.watcher = watcher;
  journey.pace = kInfinity;
  journey.cutsBends = true;
  // It keeps to its old path until it has the new one.
  if (journey.stage != Stage::kWalking && !journey.isCommitted()) journey.stage = Stage::kWanted;
  planAgain(world, agent);
}

void halt(Agent& agent) {
  Journey& journey = agent.journey;
  journey.queued = false;
  journey.abandoned = journey.isCommitted();
  if (!journey.abandoned) journey.stage = Stage::kIdle;
}

bool isFree(const World& world, const Agent& agent) {
  const Stage stage = agent.journey.stage;
  return !agent.journey.queued && world.planningFor != agent.id && world.time >= agent.memory.due &&
         (stage == Stage::kIdle || stage == Stage::kArrived || stage == Stage::kFailed);
}

void planPaths(World& world) {
  std::size_t budget = world.options.searchBudget;
  // Each is looked at once in a step, since one that is on a link goes to the back of the queue.
  for (std::size_t left = world.waitingForPaths.size(); budget > 0;) {
    if (world.find(world.planningFor) == nullptr) {
      if (left-- == 0) return;
      Agent* next = world.find(world.waitingForPaths.front());
      world.waitingForPaths.pop_front();
      if (next == nullptr || !std::exchange(next->journey.queued, false)) continue;
      if (next->journey.isCommitted()) {
        planAgain(world, *next);
        continue;
      }
      world.planningFor = next->id;
      next->journey.request.from = world.locationOf(*next);
      world.planner.begin(next->journey.request);
      budget -= std::min(budget, kQueryOverhead);
    }
    const std::size_t before = world.planner.expanded();
    const PathStatus status = world.planner.advance(std::max<std::size_t>(budget, 1));
    if (status == PathStatus::kSearching) return;
    budget -= std::min(budget, world.planner.expanded() - std::min(before, world.planner.expanded()));
    takePath(world, *world.find(std::exchange(world.planningFor, kNoAgent)), status);
  }
}

void followPath(World& world, Agent& agent) {
  if (agent.journey.stage == Stage::kWalking) walk(world, agent);
  if (agent.journey.stage == Stage::kOnLink) moveOnLink(world, agent);
}

void finishAction(World& world, Agent& agent) {
  const PathLink* link = linkOf(agent.journey);
  if (link != nullptr && (agent.place.polygon == kNone || !isOnFoot(world.store.edges[link->edge].type))) {
    leaveLink(world, agent);
  } else if (!endIfAbandoned(agent)) {
    headForNextPoint(agent);
  }
}

}  // namespace navbake::runtime
