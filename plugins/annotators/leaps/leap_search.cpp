#include "plugins/annotators/leaps/leap_search.h"

#include "bake/links/ballistics.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A landing keeps this far inside the surface, in metres.
constexpr double kInset = 0.004;

using Landings = InlineVector<Vec3, 4>;

/// The nearest point of a cell that a leap might reach.
struct Target {
  double remoteness = 0;
  Spot rough;  // at the cell's height, which is near the ground's
};

/// Where a run-up to a brink begins: further in if there is room, so that wider agents can use it too, and as nearly in
/// line with the leap's `heading` as the ledge allows.
Spot runUpStart(const Spot& brink, Vec2 outward, Vec2 heading, const Arena& arena) {
  const Vec2 aside = heading - outward * dot(heading, outward);
  for (const Vec2 back : {outward + aside * 3, outward}) {
    if (const auto start = stepBack(brink, back * -arena.agent.radius, arena)) return *start;
  }
  return brink;
}

/// Holds all points within `reach` of `tip` whose direction has a cosine of at least `cosine` with the unit `axis`.
Box2 boxOfWedge(Vec2 tip, Vec2 axis, double cosine, double reach) {
  cosine = std::max(cosine, -1.0);
  const Vec2 aside = leftOf(axis) * std::sqrt(1 - cosine * cosine);
  Box2 box{tip, tip};
  box.add(tip + (axis * cosine + aside) * reach);
  box.add(tip + (axis * cosine - aside) * reach);
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    if (dot(way, axis) >= cosine) box.add(tip + way * reach);
  }
  return box.grown(kInset);
}

class LeapSearch {
 public:
  LeapSearch(EdgeType type, const Brink& brink, const Arena& arena, const Judge& judge)
      : brink_(brink), arena_(arena), judge_(judge), type_(type) {}

  void run(const Fan& fan) {
    std::vector<Vec3> failed;
    for (const auto& [remoteness, rough] : targetsIn(fan)) {
      // Neighbouring cells often have the same nearest point.
      const auto isSame = [&](Vec3 other) { return distance(other, rough.position) < agent_.radius; };
      if (!judge_.mayWant(rough) || std::ranges::any_of(failed, isSame) || !isInSight(rough.position) ||
          !judge_.wants(rough)) {
        continue;
      }
      const Vec2 within = nearestWithin(arena_.surface.cells()[rough.cell], plan(rough.position), kInset);
      if (!tryTarget(arena_.surface.spotIn(rough.cell, within))) failed.push_back(rough.position);
    }
  }

 private:
  [[nodiscard]] bool jumps() const { return type_ == EdgeType::kJump; }

  [[nodiscard]] std::vector<Target> targetsIn(const Fan& fan) const {
    const double furthest = std::min(fan.range.hi, reachOf(type_, -agent_.maxDrop, agent_) + brink_.halfLength);
    const double highest = jumps() ? agent_.jumpHeight : 0;
    // An obstacle is only jumped fairly squarely.
    const Interval ahead = brink_.lip ? fan.ahead : fan.ahead.within({0.7, kInfinity});
    if (ahead.empty()) return {};
    const Vec2 from = plan(edge_);
    const Vec2 aim = from + brink_.outward * (agent_.radius * (brink_.lip ? 1 : 2));
    const Box2 area = boxOfWedge(from, brink_.outward, ahead.lo, furthest);
    std::vector<Target> targets;
    const double upward = jumps() ? strongestJump(agent_) : 0;
    const auto mayBeInReach = [&](const Box3& box) {
      const double across = distance(from, plan(nearestIn(box, edge_))) - brink_.halfLength;
      const double time = std::max(across / agent_.runSpeed, upward / agent_.gravity);
      return box.lo.z - agent_.step <= edge_.z + (upward - agent_.gravity / 2 * time) * time;
    };
    arena_.surface.cellTree().forEachWhere(
        column(area, edge_.z - agent_.maxDrop - agent_.step, edge_.z + highest + agent_.step), mayBeInReach,
        [&](CellId id) {
          if (judge_.ignores(id)) return;
          const Cell& cell = arena_.surface.cells()[id];
          const Vec2 nearest = nearestInConvex(cell.corners, aim);
          const double across = distance(from, nearest);
          const double onward = dot(nearest - from, brink_.outward);
          if (across <= fan.range.lo || across >= furthest || onward < ahead.lo * across ||
              onward >= ahead.hi * across) {
            return;
          }
          const double rise = fanHeight(cell.corners, nearest) - edge_.z;
          const double hopeful = std::clamp(rise - agent_.step / 2, -agent_.maxDrop, highest);
          if (std::abs(rise - hopeful) > agent_.step || across - brink_.halfLength > reachOf(type_, hopeful, agent_)) {
            return;
          }
          targets.push_back({across + 0.3 * std::abs(rise), {atHeight(nearest, edge_.z + rise), id}});
        });

    std::ranges::sort(targets, {},
                      [](const Target& target) { return std::pair(target.remoteness, target.rough.cell); });
    return targets;
  }

  /// Two rays rule out most targets: what the agent cannot see, standing or at the top of its jump, it hardly ever
  /// reaches.
  [[nodiscard]] bool isInSight(Vec3 target) {
    const double eye = 0.8 * agent_.height;
    const auto isSeenFrom = [&](double height) {
      return !arena_.collision.surelyBlocks(raised(edge_, height), raised(target, eye), &blockers_);
    };
    return isSeenFrom(eye) || (jumps() && isSeenFrom(eye + agent_.jumpHeight));
  }

  bool tryTarget(const Spot& nearest) {
    const Vec2 heading = normalized(plan(nearest.position - edge_));
    // A landing well in from the edge is safer, and serves wider agents. One further in may clear a kerb.
    Landings landings;
    for (const double depth : {1.0, 0.0, 3.0}) {
      if (const auto spot = stepBack(nearest, heading * (depth * agent_.radius), arena_)) {
        landings.push_back(spot->position);
      }
    }
    // One toward the middle of the cell may be clear of a corner that all those are behind.
    const Vec2 inward = plan(meanCorner(arena_.surface.cells()[nearest.cell].corners) - nearest.position);
    const auto aside = stepBack(nearest, inward * std::min(1.0, 4 * agent_.radius / length(inward)), arena_);
    if (aside) landings.push_back(aside->position);
    if (brink_.lip && (tryFromLip(brink_.spot, *brink_.lip, landings) || tryFromNearestLip(nearest.position))) {
      return true;
    }
    // To get up and over something close, the agent has to stand back from it.
    const bool risesSteeply = nearest.position.z - edge_.z > 0.25 * distance(plan(nearest.position), plan(edge_));
    // And a kerb or a rail at the lip may be in the way, or too high to fall from.
    const Sphere kerb{raised(atHeight(plan(edge_), brink_.spot.position.z), agent_.radius + 0.02), agent_.radius};
    if (!jumps() || (brink_.lip && !risesSteeply && !arena_.collision.overlaps(kerb))) return false;
    return std::ranges::any_of(std::array{1.5, 3.5, 0.3}, [&](double radii) {
      const auto back = stepBack(brink_.spot, heading * (-radii * agent_.radius), arena_);
      return back && std::ranges::any_of(landings, [&](Vec3 landing) {
               return tryArcs(EdgeType::kJump, back->position, back->position, landing, agent_, judge_);
             });
    });
  }

  bool tryFromLip(const Spot& spot, Vec3 lip, const Landings& landings) {
    if (landings.empty()) return false;
    const Vec3 start = runUpStart(spot, brink_.outward, normalized(plan(landings[0] - lip)), arena_).position;
    return std::ranges::any_of(landings,
                               [&](Vec3 landing) { return tryArcs(type_, start, lip, landing, agent_, judge_); });
  }

  /// For a target that is out of reach from the middle of the brink.
  bool tryFromNearestLip(Vec3 landing) {
    const Vec2 along = leftOf(brink_.outward);
    const double most = std::max(0.0, brink_.halfLength - kInset);
    const double slide = std::clamp(dot(plan(landing - edge_), along), -most, most);
    if (std::abs(slide) < kInset ||
        distance(plan(landing), plan(edge_)) < reachOf(type_, landing.z - edge_.z, agent_)) {
      return false;
    }
    const auto spot = stepBack(brink_.spot, along * slide, arena_);
    const auto lip = spot ? lipBeyond(*spot, brink_.outward, arena_) : std::nullopt;
    return spot && lip && tryFromLip(*spot, *lip, {landing});
  }

  const Brink& brink_;
  const Arena& arena_;
  const AgentProfile& agent_ = arena_.agent;
  const Judge& judge_;
  EdgeType type_;
  Vec3 edge_ = brink_.lip.value_or(brink_.spot.position);  // as far out as the agent can go
  Blockers blockers_;
};

}  // namespace

bool tryArcs(EdgeType type, Vec3 start, Vec3 takeOff, Vec3 landing, const AgentProfile& agent, const Judge& judge) {
  const auto launches = launchesFor(type, landing - takeOff, agent);
  // A run-up that gathers speed starts somewhere else.
  if (launches.empty() || (runUpFor(agent.runSpeed, agent) == 0 && !judge.wantsBetween(start, landing))) return false;
  return std::ranges::any_of(
      launches, [&](const Launch& launch) { return judge.offer(leap(type, start, takeOff, landing, launch)); });
}

void tryDropsFrom(const Brink& brink, const Arena& arena, const Judge& judge) {
  if (!brink.lip) return;
  const AgentProfile& agent = arena.agent;
  const Vec3 lip = *brink.lip;
  const Vec3 past = lip + atHeight(brink.outward * agent.radius, 0);
  const Vec3 start = runUpStart(brink.spot, brink.outward, brink.outward, arena).position;
  const double furthest = std::min(reachOf(EdgeType::kDrop, -agent.maxDrop, agent), 8 * agent.radius) + agent.radius;
  for (const auto& [cell, along] :
       crossingsAlong(plan(lip), brink.outward, furthest, {lip.z - agent.maxDrop, lip.z - agent.step}, arena.surface)) {
    const double nearest = std::max(along.lo, agent.radius * 1.02);
    for (const double radii : {1.0, 0.0, 3.0}) {
      const double out = nearest + radii * agent.radius;
      if (out > along.hi) continue;
      const Spot landing = arena.surface.spotIn(cell, plan(lip) + brink.outward * out);
      if (lip.z - landing.position.z <= agent.step || !judge.wants(landing)) break;
      if (tryArcs(EdgeType::kDrop, start, past, landing.position, agent, judge) ||
          tryArcs(EdgeType::kDrop, start, lip, landing.position, agent, judge)) {
        break;
      }
    }
  }
}

void tryLeapsFrom(EdgeType type, const Brink& brink, const Fan& fan, const Arena& arena, const Judge& judge) {
  if (brink.lip || type == EdgeType::kJump) LeapSearch(type, brink, arena, judge).run(fan);
}

}  // namespace navbake
