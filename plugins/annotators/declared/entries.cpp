#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/declared/rides.h"

namespace navbake {
namespace {

class EntryFinder {
 public:
  EntryFinder(std::uint32_t number, const RideSearch& search) : number_(number), search_(search) {
    fearless_.maxDrop = 3 * agent_.maxDrop;
  }

  std::vector<Entry> find() && {
    addSteps();
    // A fall into a trigger does no harm. If a walk leads into it too, an ordinary drop serves for any lesser one.
    const Box3& bounds = trigger_.prop.bounds;
    const bool isWalkedInto = !entries_.empty();
    const double lowest = isWalkedInto ? bounds.lo.z + agent_.maxDrop : bounds.lo.z - agent_.height - agent_.jumpHeight;
    const auto isInRange = [&](Vec3 p) {
      return p.z >= lowest &&
             distance(plan(p), plan(nearestIn(bounds, p))) <
                 2 * agent_.radius + reachOf(EdgeType::kJump, std::min(0.0, bounds.lo.z - p.z), fearless_);
    };
    const auto water = std::ranges::find_if(
        search_.waters, [&](const Prop& prop) { return prop.bounds.touches({trigger_.centre(), trigger_.centre()}); });
    std::vector<Brink> brinks;
    std::ranges::copy_if(search_.brinks, std::back_inserter(brinks), [&](const Brink& brink) {
      const Box3 place{brink.spot.position, brink.spot.position};
      return isInRange(place.lo) ||
             (!isWalkedInto && water != search_.waters.end() && water->bounds.grown(agent_.height).touches(place));
    });
    std::ranges::stable_sort(brinks, {},
                             [&](const Brink& brink) { return distance(brink.spot.position, trigger_.centre()); });
    for (const Brink& brink : brinks) {
      if (isServed(brink.spot, 50 * agent_.radius)) continue;
      const bool leaps = water == search_.waters.end() || isWalkedInto;
      if (const auto touch = leaps ? leapFrom(brink) : swimFrom(brink, *water)) {
        entries_.push_back({brink.spot, *touch, leaps ? "jump" : "swim"});
      }
    }
    return std::move(entries_);
  }

 private:
  [[nodiscard]] bool isServed(const Spot& spot, double within) const {
    return std::ranges::any_of(entries_, [&](const Entry& other) {
      return search_.islands[other.spot.cell] == search_.islands[spot.cell] &&
             distance(other.spot.position, spot.position) <= within;
    });
  }

  void addSteps() {
    constexpr double kInset = 0.004;  // metres
    std::vector<Spot> spots;
    for (const CellId id :
         arena_.surface.cellTree().touching(trigger_.prop.bounds.grown(agent_.height + agent_.radius))) {
      const Cell& cell = arena_.surface.cells()[id];
      std::vector<Vec2> aims{plan(trigger_.centre())};
      for (std::size_t i = 0; i < cell.corners.size(); ++i) {
        aims.push_back(plan(mix(cell.corners[i], cell.corners[nextIndex(i, cell.corners.size())], 0.5)));
      }
      for (const Vec2 aim : aims) {
        const Spot spot = arena_.surface.spotIn(id, nearestWithin(cell, aim, kInset));
        if (arena_.zones.of(cell).takesLinks() && trigger_.holds(spot.position, 5 * kInset)) spots.push_back(spot);
      }
    }
    std::ranges::stable_sort(spots, {},
                             [&](const Spot& spot) { return distance(plan(spot.position), plan(trigger_.centre())); });
    for (const Spot& spot : spots) {
      if (!isServed(spot, 3 * agent_.radius)) entries_.push_back({spot, spot.position, {}});
    }
  }

  /// Where feet that follow the points first touch it, if their way is clear that far.
  [[nodiscard]] std::optional<Vec3> touchAlong(std::vector<Vec3> feet) const {
    for (std::size_t i = 1; i < feet.size(); ++i) {
      const auto ban = arena_.zones.firstBanAlong(feet[i - 1], feet[i], std::nullopt);
      if (!ban) continue;
      feet[i] = mix(feet[i - 1], feet[i], ban->fraction);
      feet.resize(i + 1);
      return ban->trigger == number_ && fitsAlong({EdgeType::kFly, feet, {}}, arena_, agent_.radius)
                 ? std::optional(feet[i])
                 : std::nullopt;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Vec3> leapFrom(const Brink& brink) const {
    const Vec3 from = brink.lip.value_or(brink.spot.position);
    const Box3& bounds = trigger_.prop.bounds;
    const Vec3 nearest = nearestIn({raised(bounds.lo, -agent_.height / 2), bounds.hi}, from);
    for (const Vec3 aim :
         {nearest, atHeight(plan(nearest), bounds.lo.z), atHeight(plan(trigger_.centre()), nearest.z)}) {
      for (const Launch& launch :
           agent_.jumps ? launchesFor(EdgeType::kJump, aim - from, fearless_) : InlineVector<Launch, 3>()) {
        if (const auto touch = touchAlong(feetAlong(leap(EdgeType::kJump, from, from, aim, launch), agent_))) {
          return touch;
        }
      }
    }
    return std::nullopt;
  }

  /// Off the bank, straight down, and across.
  [[nodiscard]] std::optional<Vec3> swimFrom(const Brink& brink, const Prop& water) const {
    const Vec3 from = raised(brink.spot.position, kFootClearance);
    const Vec3 over = from + atHeight(brink.outward * (2.2 * agent_.radius), 0);
    const Vec3 aim = raised(trigger_.centre(), -agent_.height / 2);
    if (!plan(water.bounds).contains(plan(over))) return std::nullopt;
    const auto touch = touchAlong({from, over, atHeight(plan(over), aim.z), aim});
    return touch ? touch : touchAlong({from, over, atHeight(plan(over), water.bounds.hi.z - agent_.height), aim});
  }

  std::uint32_t number_;
  const RideSearch& search_;
  const Arena& arena_ = search_.arena;
  const AgentProfile& agent_ = arena_.agent;
  const Trigger& trigger_ = arena_.zones.triggers()[number_];
  AgentProfile fearless_ = agent_;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Entry> entriesOf(std::uint32_t trigger, const RideSearch& search) {
  return EntryFinder(trigger, search).find();
}

}  // namespace navbake
