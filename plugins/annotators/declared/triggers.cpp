// A trigger's links: to where it sends an agent who lets it, and to each other island that the agent can steer to.
#include <map>
#include <set>

#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/declared/rides.h"

namespace navbake {
namespace {

/// How a trigger's work ends, perhaps by way of others.
struct Outcome {
  Spot spot;
  double drift = 0;  // metres from where the last flight would end with no steering
  double time = 0;
  double top = 0;  // the height of the first flight
  std::vector<std::uint32_t> through;
};

class TriggerFinder {
 public:
  TriggerFinder(std::uint32_t number, const TriggerEffect& effect, const RideSearch& search)
      : number_(number), effect_(effect), search_(search) {}

  LinkPlan find() && {
    const std::vector<Entry> entries = entriesOf(number_, search_);
    // An arc says most, so any other link waits until none has been found.
    std::vector<std::pair<const Entry*, Outcome>> arcless;
    for (const Entry& entry : entries) {
      std::vector<Outcome> outcomes;
      std::set<std::uint32_t> met{number_};
      follow(entry, number_, entry.touch, {}, met, outcomes);
      for (Outcome& outcome : outcomes) {
        if (isWanted(entry, outcome) && !addArc(entry, outcome)) arcless.emplace_back(&entry, std::move(outcome));
      }
    }
    for (const auto& [entry, outcome] : arcless) {
      if (isWanted(*entry, outcome)) addCarry(*entry, outcome);
    }
    if (plan_.required.empty() && !entries.empty()) {
      plan_.warnings.push_back(describe(triggers_[number_].prop, search_.context.frame) + " gives " + describe(agent_) +
                               " no link: it sends it to no place to stand");
    }
    return std::move(plan_);
  }

 private:
  /// The islands of both ends, and the storey of the second.
  using Joint = std::tuple<CellId, CellId, double>;

  [[nodiscard]] Joint jointOf(const Entry& entry, const Spot& to) const {
    return {search_.islands[entry.spot.cell], search_.islands[to.cell],
            std::round((to.position.z - entry.spot.position.z) / (2 * agent_.height))};
  }
  [[nodiscard]] bool isWorthSteering(const Joint& joint) const {
    const auto [from, to, storey] = joint;
    return !joined_.contains(joint) && (from != to || storey > 0);
  }

  /// A way in that is far from the others gets its own link, if that takes little steering.
  [[nodiscard]] bool isWanted(const Entry& entry, const Outcome& outcome) const {
    const Joint joint = jointOf(entry, outcome.spot);
    if (distance(entry.spot.position, outcome.spot.position) < 4 * agent_.radius) return false;
    if (outcome.drift > 4 * agent_.radius) return isWorthSteering(joint);
    const auto [first, last] = joined_.equal_range(joint);
    return std::none_of(first, last, [&](const auto& other) {
      return distance(other.second, entry.spot.position) < 12 * agent_.radius;
    });
  }

  /// The places that a flight comes near as it falls from its top, nearest first. Steering is taken to give half of
  /// what it could.
  [[nodiscard]] std::vector<Outcome> landingsBelow(const Motion& top, double steer) const {
    const auto fallTo = [&](double z) { return launchWith(top.velocity.z, {0, 0, z - top.feet.z}, agent_).time; };
    const auto leeway = [&](double z) { return agent_.radius + steer * std::pow(top.time + fallTo(z), 2) / 4; };
    const double bottom = top.feet.z - agent_.gravity * top.time * top.time / 2 - agent_.maxDrop;
    const Box2 range = plan(boxAround(top.feet, top.feet + top.velocity * fallTo(bottom))).grown(leeway(bottom));
    std::vector<Outcome> landings;
    for (const CellId id : arena_.surface.cellTree().touching(column(range, bottom, top.feet.z))) {
      const Cell& cell = arena_.surface.cells()[id];
      Spot spot{meanCorner(cell.corners), id};
      const auto aim = [&] { return plan(top.feet + top.velocity * fallTo(spot.position.z)); };
      if (distance(aim(), plan(spot.position)) > leeway(spot.position.z) + length(boxAround(cell.corners).size())) {
        continue;
      }
      for (int round = 0; round < 2; ++round) spot = arena_.surface.spotIn(id, nearestWithin(cell, aim(), 0.004));
      const double drift = distance(aim(), plan(spot.position));
      if (spot.position.z < top.feet.z && drift <= leeway(spot.position.z) && arena_.zones.of(cell).takesLinks()) {
        landings.push_back({spot, drift});
      }
    }
    std::ranges::stable_sort(landings, {}, &Outcome::drift);
    return landings;
  }

  /// Adds all that can come of touching a trigger with the feet at a point, after `before`.
  void follow(const Entry& entry, std::uint32_t trigger, Vec3 feet, const Outcome& before, std::set<std::uint32_t>& met,
              std::vector<Outcome>& outcomes) const {
    constexpr std::size_t kLongestChain = 6;
    const std::optional<TriggerEffect>& effect = search_.effects[trigger];
    if (!effect || before.through.size() > kLongestChain) return;
    if (const auto spot = effect->exit ? groundAt(*effect->exit) : std::nullopt) {
      outcomes.push_back({*spot, 0, before.time, before.top, before.through});
      return;
    }
    const auto take = [&](const Fling& fling, const Outcome* aim) {
      Outcome outcome{{},
                      aim != nullptr ? aim->drift : 0,
                      before.time + fling.end.time,
                      before.through.empty() ? fling.top.feet.z : before.top,
                      before.through};
      if (fling.trigger && met.insert(*fling.trigger).second) {
        outcome.through.push_back(*fling.trigger);
        follow(entry, *fling.trigger, fling.end.feet, outcome, met, outcomes);
      }
      const auto spot = fling.lands ? nearestStandable(fling.end.feet, arena_.surface, arena_.collision,
                                                       2 * agent_.radius + agent_.step)
                                    : std::nullopt;
      if (!spot) return false;
      const bool hit = aim != nullptr && jointOf(entry, aim->spot) == jointOf(entry, *spot);
      outcome.spot = hit && distance(aim->spot.position, spot->position) < 2 * agent_.radius
                         ? aim->spot
                         : arena_.surface.spotIn(spot->cell, nearestWithin(arena_.surface.cells()[spot->cell],
                                                                           plan(spot->position), 0.004));
      if (hit || aim == nullptr) outcomes.push_back(std::move(outcome));
      return hit;
    };
    const Fling free = flingFrom(feet, trigger, *effect, std::nullopt, arena_);
    take(free, nullptr);
    if (effect->steer == 0) return;

    constexpr int kMostTries = 3;  // for each joint
    std::map<Joint, int> tries;
    const Vec3 chest{0, 0, agent_.height / 2};
    for (const Outcome& aim : landingsBelow(free.top, effect->steer)) {
      const Joint joint = jointOf(entry, aim.spot);
      if ((aim.drift > 4 * agent_.radius && !isWorthSteering(joint)) || tries[joint] >= kMostTries ||
          arena_.collision.surelyBlocks(free.top.feet + chest, aim.spot.position + chest)) {
        continue;
      }
      tries[joint] += take(flingFrom(feet, trigger, *effect, aim.spot.position, arena_), &aim) ? kMostTries : 1;
    }
    const double range = effect->steer * std::pow(free.end.time, 2) / 4;
    for (std::uint32_t other = 0; other < triggers_.size(); ++other) {
      const Outcome aim{{triggers_[other].centre() - chest}, kInfinity};
      const Box3 near = triggers_[other].prop.bounds.grown(range + agent_.height);
      // One that can be walked into needs no such help.
      if (met.contains(other) || !triggers_[other].isAloof || !near.touches(boxAround(free.top.feet, free.end.feet))) {
        continue;
      }
      if (const Fling fling = flingFrom(feet, trigger, *effect, aim.spot.position, arena_); fling.trigger) {
        take(fling, &aim);
      }
    }
  }

  /// Where an agent stands who appears on or just over the ground.
  [[nodiscard]] std::optional<Spot> groundAt(Vec3 exit) const {
    const auto ground = dropToGround(exit, arena_.surface, arena_.collision);
    if (!ground || exit.z - ground->z > agent_.height / 2) return std::nullopt;
    return endOf({}, search_.context.frame.toFile(exit), search_.context);
  }

  bool offer(Link link, const Entry& entry, const Outcome& outcome) {
    const Prop& prop = triggers_[number_].prop;
    link.action.object = prop.name();
    link.action.properties.merge(ownProperties(prop.object->properties));
    Hop hop;
    if (test(link, arena_, hop, Blame::kRough) ||
        (!link.vanishes() && arena_.zones.bansLink(feetAlong(link, agent_), number_))) {
      return false;
    }
    plan_.required.push_back(std::move(link));
    joined_.emplace(jointOf(entry, outcome.spot), entry.spot.position);
    return true;
  }

  bool addArc(const Entry& entry, const Outcome& outcome) {
    if (effect_.exit || !outcome.through.empty() || !entry.way.empty()) return false;
    const Vec3 from = entry.spot.position;
    const Vec3 shift = outcome.spot.position - from;
    // A long push or a ceiling changes the height.
    for (const double upward :
         {effect_.velocity.z, std::sqrt(2 * agent_.gravity * std::max(0.0, outcome.top - from.z))}) {
      const Launch launch = launchWith(upward, shift, agent_);
      Link link = leap(EdgeType::kJump, from, from, outcome.spot.position, launch);
      link.action.kind = kPadKind;
      if (outcome.drift > 0.05) link.action.properties["drift"] = formatNumber(outcome.drift, 2);
      if (launch.time > 0 && offer(std::move(link), entry, outcome)) return true;
    }
    return false;
  }

  /// A teleport, or whatever else no one arc describes.
  void addCarry(const Entry& entry, const Outcome& outcome) {
    Link link{EdgeType::kTeleport, {entry.spot.position, outcome.spot.position}, {}};
    Properties& properties = link.action.properties;
    if (!effect_.exit || !outcome.through.empty()) link.action.kind = kChainKind;
    if (!entry.way.empty()) properties["enter"] = entry.way;
    if (outcome.time > 0) properties["ride"] = formatNumber(outcome.time, 2);
    for (const std::uint32_t other : outcome.through) {
      properties["through"] += (properties["through"].empty() ? "" : ",") + triggers_[other].prop.name();
    }
    offer(std::move(link), entry, outcome);
  }

  std::uint32_t number_;
  const TriggerEffect& effect_;
  const RideSearch& search_;
  const Arena& arena_ = search_.arena;
  const AgentProfile& agent_ = arena_.agent;
  const std::vector<Trigger>& triggers_ = arena_.zones.triggers();
  std::multimap<Joint, Vec3> joined_;  // with the start of each link
  LinkPlan plan_;
};

}  // namespace

LinkPlan linksOfTrigger(std::uint32_t trigger, const RideSearch& search) {
  const std::optional<TriggerEffect>& effect = search.effects[trigger];
  return effect ? TriggerFinder(trigger, *effect, search).find() : LinkPlan{};
}

}  // namespace navbake
