#include "plugins/built_in.h"

#include "bake/core/parallel.h"
#include "bake/links/link_check.h"
#include "bake/links/vaulting.h"
#include "bake/surface/build_surface.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A swimmer floats this far above its deepest wade, so that its feet clear the bed where it sets off, in metres.
constexpr double kFloat = 0.02;

/// Where a swimmer's feet can be in one body of water: a surface like the ground's, on a floor that is laid under the
/// water's top. The level's own faces are only obstacles.
Surface floatingSurfaceOf(const Prop& water, const Arena& arena) {
  AgentProfile swimmer = arena.agent;
  swimmer.step = kFloat / 2;
  swimmer.slope = 3;
  Sector sector{.objects = {Object{}, Object{}}};
  const Box3 near = water.bounds.grown(swimmer.height + swimmer.radius);
  std::vector<Triangle> obstacles;
  arena.collision.forEachIn(near, [&](const Triangle& triangle) {
    if (near.touches(triangle.bounds())) obstacles.push_back(triangle);
  });
  std::ranges::sort(obstacles, {}, &Triangle::number);
  for (const Triangle& triangle : obstacles) sector.triangles.push_back({triangle.a, triangle.b, triangle.c, 0});
  for (const Prism& top : prismsOf(water, arena.sector)) {
    const auto corner = [&](std::size_t i) {
      return raised(top.high.lift(top.outline[i]), kFloat - swimmer.deepestWade());
    };
    for (std::size_t i = 2; i < top.outline.size(); ++i) {
      sector.triangles.push_back({corner(0), corner(i - 1), corner(i), 1});
    }
  }
  Reporter silent;
  const Surface surface = buildSurface(sector, arena.collision, swimmer, silent);
  return surface.where([&](const Cell& cell) {
    const Piece* piece = surface.ground().pieceAt(centroid(cell.corners), swimmer.radius);
    return piece != nullptr && piece->object == 1;
  });
}

/// A place to get into the water.
struct Shore {
  Spot land;
  Spot afloat;
  std::vector<Vec3> route;  // from one to the other
  bool leadsOut = false;
};

/// What all lakes of a sector look among.
struct Banks {
  const std::vector<Brink>& brinks;
  BoxTree brinkTree;
  std::vector<Prop> climbs;  // the ladders and ropes that the agent uses
  BoxTree climbTree;
};

Banks banksOf(const Context& context, const std::vector<Brink>& brinks) {
  std::vector<Prop> climbs = context.agent.usesLadders ? propsOf(context.sector, Tag::kLadder) : std::vector<Prop>();
  if (context.agent.usesRopes) append(climbs, propsOf(context.sector, Tag::kRope));
  BoxTree climbTree = BoxTree::of(climbs, [](const Prop& prop) { return prop.bounds; });
  return {brinks,
          BoxTree::of(brinks, [](const Brink& brink) { return Box3{brink.spot.position, brink.spot.position}; }),
          std::move(climbs), std::move(climbTree)};
}

class Lake {
 public:
  Lake(const Prop& water, const Banks& banks, double longest, const Arena& arena)
      : arena_(arena),
        longest_(longest),
        action_{.object = water.name(), .properties = ownProperties(water.object->properties)},
        floating_(floatingSurfaceOf(water, arena)) {
    Box3 near = water.bounds.grown(6 * agent_.radius + agent_.height);
    for (const std::uint32_t i : banks.climbTree.touching(near)) climbs_.push_back(banks.climbs[i]);
    near.hi.z += agent_.maxDrop;
    for (const Prop& climb : climbs_) near.hi.z = std::max(near.hi.z, climb.bounds.hi.z + agent_.height);
    const std::vector<std::uint32_t> own = banks.brinkTree.touching(near);
    for (const auto& shore : parallelMap(own.size(), [&](std::size_t i) { return shoreAt(banks.brinks[own[i]]); })) {
      if (shore) shores_.push_back(*shore);
    }
    tree_ = BoxTree::of(shores_, [](const Shore& shore) { return Box3{shore.land.position, shore.land.position}; });
  }

  [[nodiscard]] std::vector<Spot> origins() const { return listOf(shores_, &Shore::land); }

  /// To the shores that are within a range of distances, nearest first.
  void trySwimsFrom(std::size_t index, Interval range, Scout& scout) const {
    const Shore& from = shores_[index];
    std::vector<std::pair<double, std::uint32_t>> exits;
    tree_.forEach(Box3{from.land.position, from.land.position}.grown(range.hi), [&](std::uint32_t i) {
      const double away = distance(from.land.position, shores_[i].land.position);
      if (away >= range.lo && away <= range.hi && shores_[i].leadsOut &&
          islands_[shores_[i].afloat.cell] == islands_[from.afloat.cell]) {
        exits.emplace_back(away, i);
      }
    });
    std::ranges::sort(exits);
    // What spoils a few swims from a shore mostly spoils all, and a sea has thousands.
    int failuresLeft = 4;
    for (const auto& exit : exits) {
      const Shore& to = shores_[exit.second];
      const auto way = scout.wantsBetween(from.land.position, to.land.position) && scout.wants(to.land)
                           ? walkBetween(from.afloat, to.afloat, floating_, longest_)
                           : std::nullopt;
      if (!way) continue;
      Link link{EdgeType::kSwim, from.route, action_};
      append(link.route, viasOf(*way));
      link.route.insert(link.route.end(), to.route.rbegin(), to.route.rend());
      if (scout.wants(to.land, lengthOf(link.route)) && !scout.offer(std::move(link)) && --failuresLeft == 0) return;
    }
  }

 private:
  /// Whether a ladder or a rope within reach leads from the water's top up to a height.
  [[nodiscard]] bool isClimbable(Vec3 top, double height) const {
    return std::ranges::any_of(climbs_, [&](const Prop& prop) {
      return plan(prop.bounds).grown(1.5 * agent_.radius).contains(plan(top)) &&
             prop.bounds.lo.z <= top.z + agent_.step && prop.bounds.hi.z + agent_.step >= height - kFootClearance;
    });
  }

  [[nodiscard]] std::optional<Shore> shoreAt(const Brink& brink) const {
    const Vec3 land = brink.spot.position;
    const double depth = agent_.deepestWade();
    const Interval heights{climbs_.empty() ? land.z - agent_.maxDrop - depth : -kInfinity, land.z + agent_.step};
    for (const auto& [cell, along] : crossingsAlong(plan(land), brink.outward, 4 * agent_.radius, heights, floating_)) {
      const double out = std::clamp(2.1 * agent_.radius, along.lo, along.hi);
      const Spot afloat = floating_.spotIn(cell, plan(land) + brink.outward * out);
      const Vec3 feet = afloat.position;
      const auto top = clearingHeight(plan(land), plan(feet), std::max(land.z, feet.z),
                                      land.z + std::max(agent_.step, agent_.vaultHeight), arena_);
      const double bank = top.value_or(kInfinity) - kFootClearance - (feet.z - kFloat + depth);
      const bool climbed = top && isClimbable(raised(feet, depth), *top);
      if (!top || (bank > agent_.maxDrop + kFootClearance && !climbed)) continue;
      if (arena_.collision.touches(wholeCapsuleOf(agent_).moved(feet), {0, 0, *top - feet.z})) continue;
      const Link wayIn{EdgeType::kSwim, routeOver(land, *top, feet), {}};
      if (!fitsAlong(wayIn, arena_, agent_.radius) || arena_.zones.bansLink(wayIn.route)) continue;
      return Shore{brink.spot, afloat, wayIn.route,
                   climbed || bank <= std::max(agent_.step, agent_.vaultHeight) + 1e-4};
    }
    return std::nullopt;
  }

  Arena arena_;
  const AgentProfile& agent_ = arena_.agent;
  double longest_;
  Action action_;
  Surface floating_;
  std::vector<CellId> islands_ = islandsOf(floating_);
  std::vector<Prop> climbs_;
  std::vector<Shore> shores_;
  BoxTree tree_;
};

class SwimFinder : public LinkFinder {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"swim",
            "Swims from shore to shore across water that is too deep to wade",
            {{"max-distance", 60, 0, 1e4, "Longest swim, in metres"}}};
  }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const override {
    LinkPlan plan;
    if (!context.agent.swims) return plan;
    const Banks banks = banksOf(context, brinks);
    const double longest = context.settings.at("max-distance");
    for (const Prop& water : propsOf(context.sector, Tag::kWater)) {
      const auto lake = std::make_shared<const Lake>(water, banks, longest, context.arena());
      // Short swims first. Among islands, they make most long ones needless before those are tested.
      constexpr double kShortSwim = 12;  // metres
      const double widest = std::min(longest, length(water.bounds.size()) + kShortSwim);
      for (Interval range{0, kShortSwim}; range.lo < widest; range = {range.hi, 2 * range.hi}) {
        const auto tryFrom = [lake, own = range.within({0, longest})](std::size_t i, Scout& scout) {
          lake->trySwimsFrom(i, own, scout);
        };
        plan.searches.push_back({.origins = lake->origins(), .tryFrom = tryFrom, .type = EdgeType::kSwim});
      }
    }
    return plan;
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeSwimFinder() { return std::make_unique<SwimFinder>(); }

}  // namespace navbake
