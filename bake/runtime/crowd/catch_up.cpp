// What a crowd does when the game has changed the graph between two steps.
#include "bake/runtime/crowd/world.h"
#include "bake/runtime/ground/locate.h"

namespace navbake::runtime {
namespace {

/// An agent is put out of an obstacle by up to this many metres.
constexpr int kFurthestShove = 16;
/// After a way has opened, an agent looks for a better path within this many seconds.
constexpr double kReviewWithin = 2;

bool touchesRestOf(const Agent& agent, const Box3& box) {
  const Journey& journey = agent.journey;
  const Vec2 middle = plan(mix(box.lo, box.hi, 0.5));
  const double reach = length(plan(box.size())) / 2;
  Vec3 from = agent.place.position;
  return std::ranges::any_of(std::span(journey.path.points).subspan(journey.next), [&](Vec3 to) {
    const Vec3 start = std::exchange(from, to);
    return boxAround(start, to).touches(box) &&
           distance(middle, nearestOnSegment(middle, plan(start), plan(to))) <= reach;
  });
}

/// The path points into a tile that has gone.
void losePath(World& world, Agent& agent) {
  Journey& journey = agent.journey;
  const bool isWanted = journey.queued || !journey.abandoned;
  journey.path.steps.clear();
  const PathLink* link = linkOf(journey);
  journey.abandoned = link != nullptr && world.store.isWhole(link->edge);
  // In mid-air it would find no ground when the tile is back.
  if (link != nullptr && !journey.abandoned && agent.place.polygon == kNone) {
    agent.place.position = journey.path.points[link->first];
  }
  if (!journey.abandoned) journey.stage = isWanted ? Stage::kWanted : Stage::kIdle;
  if (isWanted) planAgain(world, agent);
}

void reactTo(World& world, Agent& agent, const Change& change) {
  Journey& journey = agent.journey;
  if (journey.stage != Stage::kWalking && !journey.isCommitted()) return;
  if (change.kind == Change::Kind::kEases) {
    journey.reviewAt = std::min(journey.reviewAt, world.time + kReviewWithin * (agent.id % 16) / 16);
    return;
  }
  const PathLink* link = linkOf(journey);
  const bool losesLink = link != nullptr && !world.store.isWhole(link->edge);
  if (!losesLink && !touchesRestOf(agent, change.box.grown(world.store.agent.step))) return;
  if (change.kind == Change::Kind::kDrops || losesLink) {
    losePath(world, agent);
  } else if (world.planningFor != agent.id && !journey.abandoned) {
    // A search that is under way sees the change itself.
    planAgain(world, agent);
  }
}

}  // namespace

std::shared_ptr<const QueryFilter> filterFor(World& world, const Actor& actor) {
  const auto known = std::ranges::find_if(world.filters, [&](const auto& filter) { return filter->actor() == actor; });
  return known != world.filters.end() ? *known
                                      : world.filters.emplace_back(std::make_shared<QueryFilter>(world.store, actor));
}

void findGround(const World& world, Agent& agent) {
  const Layout& layout = agent.filter->layout();
  const Vec3 feet = agent.place.position;
  const std::uint32_t sector = world.store.warps ? agent.sector : kNone;
  const PolygonId hint = agent.origin;
  agent.place.polygon = kNone;
  const Place ground = bakedPlaceAt(world.store, feet, sector, Window::ofNode(world.store.agent));
  if (ground.polygon == kNone) return;
  std::optional<Place> place = placeAt(world.store, layout, feet, sector, hint);
  for (int reach = 1; !place && reach <= kFurthestShove; reach *= 2) {
    place = placeBeside(world.store, layout, ground, reach);
  }
  if (place) agent.standAt(*place);
}

void catchUpWithGraph(World& world) {
  const std::uint64_t missed = world.store.revision - std::exchange(world.revision, world.store.revision);
  if (missed == 0) return;
  const std::deque<Change>& changes = world.store.changes;
  world.filters.clear();
  for (Agent& agent : world.agents) {
    agent.filter = filterFor(world, agent.options.actor);
    if (missed > changes.size()) {
      const bool drops = world.store.lastDrop > world.revision - missed;
      reactTo(world, agent,
              {boxAround(std::array{agent.place.position}).grown(1),
               drops ? Change::Kind::kDrops : Change::Kind::kHinders});
    } else {
      for (auto change = changes.end() - static_cast<std::ptrdiff_t>(missed); change != changes.end(); ++change) {
        reactTo(world, agent, *change);
      }
    }
    if (agent.place.polygon == kNone && agent.journey.isCommitted()) continue;
    findGround(world, agent);
    if (agent.place.polygon == kNone && (agent.journey.stage == Stage::kWalking || agent.journey.isCommitted())) {
      losePath(world, agent);
    }
  }
}

}  // namespace navbake::runtime
