#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/links/vaulting.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/declared/rides.h"

namespace navbake {
namespace {

/// A place where the agent gets on or off.
struct Stop {
  Spot spot;
  double along = 0;   // the lift's way, from 0 to 1
  Vec3 onDeck;        // where the agent stands when the lift is there
  double effort = 0;  // metres across and up between the two
};

class LiftFinder {
 public:
  LiftFinder(const Lift& lift, const RideSearch& search) : lift_(lift), search_(search) {}

  LinkPlan find() && {
    const Properties& properties = lift_.object->properties;
    const bool bothWays = lift_.swings || parseSwitch(propertyOf(properties, "both-ways").value_or("")).value_or(true);
    const std::vector<std::vector<Stop>> landings = findLandings();
    for (const std::vector<Stop>& from : landings) {
      for (const std::vector<Stop>& to : landings) {
        const bool atRest = from[0].along * length(lift_.way) <= agent_.step;
        if (&from != &to && (lift_.swings || atRest || bothWays)) addRide(from, to);
      }
    }
    if (plan_.required.empty() && !lift_.swings) {
      plan_.warnings.push_back("the lift " + inQuotes(lift_.object->name) + " gives " + describe(agent_) +
                               " no link: it passes no two places to stand");
    }
    return std::move(plan_);
  }

 private:
  /// As far as an agent gets from a deck that moves, with ease.
  [[nodiscard]] double stride() const {
    return agent_.radius + std::max(agent_.widestGap() + 0.05,
                                    agent_.jumps ? std::min(3.0, reachOf(EdgeType::kJump, 0, agent_) / 3) : 0);
  }
  [[nodiscard]] double climb() const { return std::max(agent_.step, agent_.jumps ? 0.7 * agent_.jumpHeight : 0); }

  [[nodiscard]] std::optional<Stop> stopIn(CellId id) const {
    const Cell& cell = arena_.surface.cells()[id];
    const Vec3 middle = atHeight(plan(mix(lift_.deck.lo, lift_.deck.hi, 0.5)), lift_.deck.hi.z);
    Stop stop{arena_.surface.spotIn(id, plan(centroid(cell.corners)))};
    for (int round = 0; round < 3; ++round) {
      stop.along = std::clamp(dot(stop.spot.position - middle, lift_.way) / dot(lift_.way, lift_.way), 0.0, 1.0);
      stop.spot = arena_.surface.spotIn(id, nearestWithin(cell, plan(middle + lift_.way * stop.along), 0.004));
    }
    stop.onDeck = middle + lift_.way * stop.along;
    const Vec2 apart = plan(stop.spot.position - stop.onDeck);
    const Vec2 half = plan(lift_.deck.size()) * 0.5;
    const double across =
        length(Vec2{std::max(0.0, std::abs(apart.x) - half.x), std::max(0.0, std::abs(apart.y) - half.y)});
    const double rise = stop.spot.position.z - stop.onDeck.z;
    if (across > stride() || std::abs(rise) > climb() || !arena_.zones.of(cell).takesLinks()) return std::nullopt;
    // Ground that is the resting deck itself is gone while the lift is away.
    const Piece* piece = arena_.surface.ground().pieceAt(stop.spot.position, agent_.step);
    const std::ptrdiff_t number = piece == nullptr ? -1 : &arena_.sector.objects[piece->object] - lift_.object;
    if (number >= 0 && number < lift_.objects) return Stop{stop.spot, 0, stop.spot.position, length(apart) / 100};
    stop.effort = 1 + across + 2 * std::abs(rise);
    return stop;
  }

  /// The best few stops of each storey of each island.
  [[nodiscard]] std::vector<std::vector<Stop>> findLandings() const {
    constexpr std::size_t kMostStops = 6;
    Box3 swept = lift_.deck;
    swept.addBox({lift_.deck.lo + lift_.way, lift_.deck.hi + lift_.way});
    std::vector<Stop> stops;
    for (const CellId cell : arena_.surface.cellTree().touching(swept.grown(std::max(stride(), climb())))) {
      if (const auto stop = stopIn(cell)) stops.push_back(*stop);
    }
    std::ranges::stable_sort(stops, {}, &Stop::effort);
    std::vector<std::vector<Stop>> landings;
    for (const Stop& stop : stops) {
      const auto same = std::ranges::find_if(landings, [&](const std::vector<Stop>& landing) {
        return search_.islands[landing[0].spot.cell] == search_.islands[stop.spot.cell] &&
               std::abs(landing[0].along - stop.along) * length(lift_.way) < agent_.height;
      });
      if (same == landings.end()) {
        landings.push_back({stop});
      } else if (same->size() < kMostStops) {
        same->push_back(stop);
      }
    }
    return landings;
  }

  /// Onto the deck, with it, and off it. `over` is how high the feet are lifted on and off.
  [[nodiscard]] Link rideOf(const Stop& from, const Stop& to, double over) const {
    const Vec3 carried = from.onDeck + lift_.way * (to.along - from.along);
    const auto hop = [&](Vec3 a, Vec3 b) {
      return distance(a, b) < kFootClearance ? std::vector{a} : routeOver(a, std::max(a.z, b.z) + over, b);
    };
    Link link{EdgeType::kTeleport,
              hop(from.spot.position, raised(from.onDeck, from.onDeck == from.spot.position ? 0 : kFootClearance)),
              {.kind = std::string(kLiftKind),
               .object = lift_.object->name,
               .properties = ownProperties(lift_.object->properties)}};
    append(link.route, hop(raised(carried, kFootClearance), to.spot.position));
    link.route.back() = to.spot.position;
    const auto number = [&](const char* key) {
      return parseNumber(propertyOf(link.action.properties, key).value_or("")).value_or(0);
    };
    const double atSpeed = number("speed") > 0 ? length(search_.context.frame.toFile(lift_.way)) / number("speed") : 0;
    const double whole = lift_.swings ? number("period") / 2 : atSpeed;
    if (whole > 0) link.action.properties["ride"] = formatNumber(whole * std::abs(to.along - from.along), 2);
    return link;
  }

  void addRide(std::span<const Stop> from, std::span<const Stop> to) {
    const double ridden = std::abs(to[0].along - from[0].along) * length(lift_.way);
    if (ridden <= agent_.step || walkBetween(from[0].spot, to[0].spot, arena_.surface,
                                             1.5 * distance(from[0].spot.position, to[0].spot.position))) {
      return;
    }
    for (const double over : {kFootClearance, agent_.step}) {
      for (const Stop& on : from) {
        for (const Stop& off : to) {
          Link link = rideOf(on, off, over);
          if (!tryLink(link, arena_)) continue;
          plan_.required.push_back(std::move(link));
          return;
        }
      }
    }
  }

  const Lift& lift_;
  const RideSearch& search_;
  const Arena& arena_ = search_.arena;
  const AgentProfile& agent_ = arena_.agent;
  LinkPlan plan_;
};

}  // namespace

LinkPlan linksOfLift(const Lift& lift, const RideSearch& search) { return LiftFinder(lift, search).find(); }

}  // namespace navbake
