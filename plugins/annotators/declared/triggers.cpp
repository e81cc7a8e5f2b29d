#include <map>
#include <set>

#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/places.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/declared/rides.h"

namespace navbake {
namespace {

/// Where a flight can end.
struct Landing {
  Spot spot;
  double drift = 0;  // metres from where it would with no steering
};

class TriggerFinder {
 public:
  TriggerFinder(std::uint32_t number, std::span<const CellId> islands, std::span<const Brink> brinks,
                const Context& context)
      : number_(number),
        trigger_(context.zones.triggers()[number]),
        islands_(islands),
        brinks_(brinks),
        context_(context),
        arena_(context.arena()),
        agent_(context.agent),
        action_{.object = trigger_.prop.name(), .properties = ownProperties(trigger_.prop.object->properties)},
        steer_(parseNumber(propertyOf(action_.properties, "steer").value_or("")).value_or(0)) {}

  LinkPlan find() && {
    const auto placeIn = [&](const char* key) -> std::optional<Vec3> {
      const auto text = propertyOf(action_.properties, key);
      if (!text) return std::nullopt;
      const auto point = parsePoint(*text);
      const auto position = positionOf(point ? Place(*point) : Place(*text), context_);
      if (!position) cause_ = "no marker or object is named " + inQuotes(*text);
      return position;
    };
    const std::vector<Spot> entries = findEntries();
    if (const auto exit = placeIn("teleport-to")) addTeleports(entries, *exit);
    if (const auto apex = placeIn("pad-apex")) addFlings(entries, *apex - trigger_.centre());
    if (const auto landing = placeIn("pad-to")) addFlings(entries, riseToward(*landing));
    if (plan_.required.empty() && !cause_.empty()) {
      plan_.warnings.push_back(describe(trigger_.prop, context_.frame) + " gives " + describe(agent_) +
                               " no link: " + cause_);
    }
    return std::move(plan_);
  }

 private:
  /// The places from which one more step touches it, nearest to its middle first.
  [[nodiscard]] std::vector<Spot> findEntries() const {
    constexpr double kInset = 0.004;  // metres
    std::vector<Spot> entries;
    for (const CellId id :
         arena_.surface.cellTree().touching(trigger_.prop.bounds.grown(agent_.height + agent_.radius))) {
      const Cell& cell = arena_.surface.cells()[id];
      std::vector<Vec2> aims{plan(trigger_.centre())};
      for (std::size_t i = 0; i < cell.corners.size(); ++i) {
        aims.push_back(plan(mix(cell.corners[i], cell.corners[nextIndex(i, cell.corners.size())], 0.5)));
      }
      for (const Vec2 aim : aims) {
        const Spot spot = arena_.surface.spotIn(id, nearestWithin(cell, aim, kInset));
        if (arena_.zones.of(cell).takesLinks() && trigger_.holds(spot.position, 5 * kInset)) entries.push_back(spot);
      }
    }
    std::ranges::stable_sort(entries, {},
                             [&](const Spot& spot) { return distance(plan(spot.position), plan(trigger_.centre())); });
    std::vector<Spot> apart;
    for (const Spot& entry : entries) {
      if (!isServed(entry, apart, agent_.radius)) apart.push_back(entry);
    }
    return apart;
  }

  /// Whether one of the others is within a short walk.
  [[nodiscard]] bool isServed(const Spot& spot, std::span<const Spot> others, double walk) const {
    return std::ranges::any_of(others, [&](const Spot& other) {
      return islands_[other.cell] == islands_[spot.cell] && distance(other.position, spot.position) <= walk &&
             walkBetween(spot, other, arena_.surface, walk);
    });
  }
  [[nodiscard]] double shortWalk() const { return 12 * agent_.radius; }

  /// Nearest to the unsteered arc first. An agent is taken to use half of what steering could do.
  [[nodiscard]] std::vector<Landing> landingsOf(Vec3 from, Vec3 velocity) const {
    const double top = from.z + velocity.z * velocity.z / (2 * agent_.gravity);
    const double bottom = std::min(from.z, top) - std::max(agent_.maxDrop, 30.0);
    const auto timeTo = [&](double z) { return launchWith(velocity.z, {0, 0, z - from.z}, agent_).time; };
    const auto leeway = [&](double time) { return std::max(agent_.radius, steer_ * time * time / 4); };
    const Box2 range = plan(boxAround(from, from + velocity * timeTo(bottom))).grown(leeway(timeTo(bottom)));
    std::vector<Landing> landings;
    for (const CellId id : arena_.surface.cellTree().touching(column(range, bottom, top))) {
      const Cell& cell = arena_.surface.cells()[id];
      Spot spot{meanCorner(cell.corners), id};
      const auto aim = [&] { return plan(from + velocity * timeTo(spot.position.z)); };
      if (distance(aim(), plan(spot.position)) >
          leeway(timeTo(spot.position.z)) + length(boxAround(cell.corners).size()))
        continue;
      for (int round = 0; round < 3; ++round) spot = arena_.surface.spotIn(id, nearestWithin(cell, aim(), 0.004));
      const double time = timeTo(spot.position.z);
      const double drift = distance(aim(), plan(spot.position));
      const double furthest = std::max(length(plan(velocity)), agent_.runSpeed) * time + agent_.radius;
      const bool tooDeep = from.z - spot.position.z > agent_.maxDrop && drift > agent_.radius;
      if (spot.position.z < top && drift <= leeway(time) && distance(plan(from), plan(spot.position)) <= furthest &&
          !tooDeep) {
        landings.push_back({spot, drift});
      }
    }
    std::ranges::stable_sort(landings, {}, &Landing::drift);
    return landings;
  }

  bool offer(Link link) {
    Hop hop;
    if (test(link, arena_, hop, Blame::kRough) ||
        (!link.vanishes() && arena_.zones.bansLink(feetAlong(link, agent_), number_)))
      return false;
    plan_.required.push_back(std::move(link));
    return true;
  }

  /// Of an arc that comes down at a point, as high as `apex` says or else as looks natural.
  [[nodiscard]] Vec3 riseToward(Vec3 landing) const {
    const Vec3 shift = landing - atHeight(plan(trigger_.centre()), trigger_.prop.bounds.lo.z);
    const double natural = std::max(0.0, shift.z) + std::max(agent_.height / 2, length(plan(shift)) / 4);
    const double apex = parseNumber(propertyOf(action_.properties, "apex").value_or("")).value_or(natural);
    const double upward = std::sqrt(2 * agent_.gravity * std::max(0.0, apex));
    return atHeight(plan(launchWith(upward, shift, agent_).velocity) * (upward / agent_.gravity), apex);
  }

  /// Each way in gets the arc that is nearest to the pad's own. Each other island that steering reaches gets one too.
  void addFlings(std::span<const Spot> entries, Vec3 rise) {
    cause_ = entries.empty() ? "there is nowhere to stand beside it" : "no arc from it is clear and lands on ground";
    if (rise.z <= 0 || length(rise) > kWorldLimit) return;
    const double time = std::sqrt(2 * rise.z / agent_.gravity);
    const Vec3 velocity = atHeight(plan(rise) * (1 / time), agent_.gravity * time);
    std::vector<Spot> served;
    for (const Spot& entry : entries) {
      if (!isServed(entry, served, shortWalk()) && addFlingsFrom(entry, entry.position, velocity, true))
        served.push_back(entry);
    }
    if (steer_ <= 0) return;
    for (const Spot& entry : entries) {
      addFlingsFrom(entry, entry.position, velocity, false);
      // A trigger pushes for as long as it is touched, so the arc may be as much higher as it is tall.
      const double lifted = std::max(0.0, trigger_.prop.bounds.hi.z - entry.position.z);
      addFlingsFrom(entry, entry.position, atHeight(plan(velocity), std::sqrt(2 * agent_.gravity * (rise.z + lifted))),
                    false);
    }
  }

  /// With `own`, the one that needs the least steering, wherever it lands.
  bool addFlingsFrom(const Spot& entry, Vec3 takeOff, Vec3 velocity, bool own) {
    constexpr int kMostTries = 12;  // for an island
    std::map<CellId, int> tries;
    for (const auto& [spot, drift] : landingsOf(takeOff, velocity)) {
      if (own && drift > 4 * agent_.radius) break;
      const auto key = std::tuple(islands_[entry.cell], islands_[spot.cell],
                                  std::round((spot.position.z - entry.position.z) / (2 * agent_.height)));
      const bool pointless = std::get<0>(key) == std::get<1>(key) && std::get<2>(key) <= 0;
      if ((!own && (pointless || joined_.contains(key))) || trigger_.holds(spot.position, agent_.radius) ||
          ++tries[islands_[spot.cell]] > kMostTries)
        continue;
      Link link = leap(EdgeType::kJump, entry.position, takeOff, spot.position,
                       launchWith(velocity.z, spot.position - takeOff, agent_));
      link.action.kind = kPadKind;
      link.action.object = action_.object;
      link.action.properties = action_.properties;
      if (drift > 0.05) link.action.properties["drift"] = formatNumber(drift, 2);
      if (!offer(std::move(link))) continue;
      joined_.insert(key);
      if (own) return true;
    }
    return false;
  }

  /// Where an agent who appears at a point comes to stand.
  [[nodiscard]] std::optional<Spot> arrivalAt(Vec3 exit) const {
    if (const auto spot = endOf({}, context_.frame.toFile(exit), context_)) return spot;
    const Vec3 feet = raised(exit, -agent_.height / 2);
    for (const auto& [spot, drift] : landingsOf(feet, {})) {
      const Link fall = leap(EdgeType::kJump, feet, feet, spot.position, launchWith(0, spot.position - feet, agent_));
      if (fitsAlong(fall, arena_, agent_.radius) && !arena_.zones.bansLink(feetAlong(fall, agent_))) return spot;
    }
    return std::nullopt;
  }

  /// Whether a jump or a drop from a brink gets the body to the trigger.
  [[nodiscard]] bool leapsInto(const Brink& brink) const {
    const Vec3 from = brink.lip.value_or(brink.spot.position);
    const Box3 inner = trigger_.prop.bounds;
    const Vec3 nearest{std::clamp(from.x, inner.lo.x, inner.hi.x), std::clamp(from.y, inner.lo.y, inner.hi.y),
                       std::clamp(from.z, inner.lo.z - agent_.height / 2, inner.hi.z)};
    for (const Vec3 aim : {nearest, atHeight(plan(trigger_.centre()), nearest.z)}) {
      for (const EdgeType type : {EdgeType::kDrop, EdgeType::kJump}) {
        if (!(type == EdgeType::kDrop ? agent_.drops : agent_.jumps)) continue;
        for (const Launch& launch : launchesFor(type, aim - from, agent_)) {
          // As far as it touches.
          std::vector<Vec3> feet = feetAlong(leap(type, from, from, aim, launch), agent_);
          const auto touch = std::ranges::find_if(feet, [&](Vec3 p) { return trigger_.holds(p); });
          if (touch == feet.end() || touch == feet.begin()) continue;
          feet.erase(touch + 1, feet.end());
          if (fitsAlong({EdgeType::kFly, feet, {}}, arena_, agent_.radius) && !arena_.zones.bansLink(feet, number_))
            return true;
        }
      }
    }
    return false;
  }

  void addTeleports(std::span<const Spot> entries, Vec3 exit) {
    const auto arrival = arrivalAt(exit);
    cause_ = arrival ? "it cannot be walked or jumped into"
                     : "there is nowhere to stand at " + formatPoint(context_.frame.toFile(exit));
    if (!arrival) return;
    std::vector<Spot> served;
    const auto add = [&](const Spot& entry, const char* way) {
      Link link{EdgeType::kTeleport, {entry.position, arrival->position}, action_};
      if (way != nullptr) link.action.properties["enter"] = way;
      if (distance(entry.position, arrival->position) > agent_.radius && offer(std::move(link)))
        served.push_back(entry);
    };
    for (const Spot& entry : entries) {
      if (!isServed(entry, served, shortWalk())) add(entry, nullptr);
    }
    if (!entries.empty()) return;
    const Box3 near = trigger_.prop.bounds.grown(reachOf(EdgeType::kJump, 0, agent_));
    std::vector<Brink> brinks;
    std::ranges::copy_if(brinks_, std::back_inserter(brinks), [&](const Brink& brink) {
      return column(plan(near), near.lo.z, near.hi.z + agent_.maxDrop)
          .touches({brink.spot.position, brink.spot.position});
    });
    std::ranges::stable_sort(brinks, {},
                             [&](const Brink& brink) { return distance(brink.spot.position, trigger_.centre()); });
    for (const Brink& brink : brinks) {
      if (!isServed(brink.spot, served, 4 * shortWalk()) && leapsInto(brink)) add(brink.spot, "jump");
    }
  }

  std::uint32_t number_;
  const Trigger& trigger_;
  std::span<const CellId> islands_;
  std::span<const Brink> brinks_;
  const Context& context_;
  Arena arena_;
  const AgentProfile& agent_;
  Action action_;
  double steer_;                                         // metres a second, each second
  std::set<std::tuple<CellId, CellId, double>> joined_;  // islands, and the storey of the second
  std::string cause_;
  LinkPlan plan_;
};

}  // namespace

LinkPlan linksOfTrigger(std::uint32_t trigger, std::span<const CellId> islands, std::span<const Brink> brinks,
                        const Context& context) {
  return TriggerFinder(trigger, islands, brinks, context).find();
}

}  // namespace navbake
