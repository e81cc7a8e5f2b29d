#include "plugins/built_in.h"

#include "bake/core/lists.h"
#include "bake/links/ballistics.h"
#include "bake/links/sturdy.h"
#include "plugins/annotators/leaps/leap_search.h"

namespace navbake {
namespace {

Judge judgeOf(Scout& scout) {
  return {[&](const Spot& target) { return scout.wants(target); },
          [&](Link link) { return scout.offer(std::move(link)); },
          [&](const Spot& target) { return scout.mayWant(target); },
          [&](Vec3 from, Vec3 to) { return scout.wantsBetween(from, to); }};
}

/// Shortcuts are not sought from minor brinks. Thinning would drop nearly all of them.
Judge judgeAt(const Brink& brink, Scout& scout) {
  Judge judge = judgeOf(scout);
  if (brink.minor) judge.ignores = [&](CellId cell) { return scout.hasWayTo(cell); };
  return judge;
}

/// A leap may leave from anywhere along its brink.
double longestLeapFrom(EdgeType type, const std::vector<Brink>& brinks, const AgentProfile& agent) {
  double slide = 0;
  for (const Brink& brink : brinks) slide = std::max(slide, brink.halfLength);
  return reachOf(type, -agent.maxDrop, agent) + std::ceil(slide) + 4 * agent.radius + runUpFor(agent.runSpeed, agent);
}

LinkSearch leapsWithin(EdgeType type, const Fan& fan, const std::vector<Brink>& brinks, const Arena& arena) {
  const auto tryFrom = [type, fan, &brinks, arena](std::size_t i, Scout& scout) {
    tryLeapsFrom(type, brinks[i], fan, arena, judgeAt(brinks[i], scout));
  };
  return {.tryFrom = tryFrom, .reach = longestLeapFrom(type, brinks, arena.agent), .type = type, .fromBrinks = true};
}

/// An agent that jumps higher than it is tall can get onto platforms that it also walks under, from floor with no
/// brink.
LinkSearch jumpsFromBelow(const std::vector<Brink>& brinks, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  LinkSearch search{.reach = 10 * agent.radius, .type = EdgeType::kJump};
  std::vector<Spot> landings;
  for (const Brink& brink : brinks) {
    if (!brink.lip) continue;
    const Vec3 lip = *brink.lip;
    const Interval floors{lip.z - agent.jumpHeight, lip.z - arena.surface.agent().height};
    for (const auto& [cell, along] :
         crossingsAlong(plan(lip), brink.outward, 8 * agent.radius, floors, arena.surface)) {
      for (const double out : {3 * agent.radius, 7 * agent.radius}) {
        if (out < along.lo || out > along.hi) continue;
        search.origins.push_back(arena.surface.spotIn(cell, plan(lip) + brink.outward * out));
        landings.push_back(brink.spot);
      }
    }
  }
  search.tryFrom = [origins = search.origins, landings, arena](std::size_t i, Scout& scout) {
    const Vec3 takeOff = origins[i].position;
    if (scout.wants(landings[i])) {
      tryArcs(EdgeType::kJump, takeOff, takeOff, landings[i].position, arena.agent, judgeOf(scout));
    }
  };
  return search;
}

/// The leap nearest to the middle of a volume whose ends both touch it, and the one back.
std::vector<Link> leapsMarkedBy(const Prop& volume, const std::vector<Brink>& brinks, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  std::vector<Prism> prisms = prismsOf(volume, arena.sector);
  for (Prism& prism : prisms) prism = prism.grown(1.5 * agent.radius, agent.height, agent.step);
  const auto touches = [&](Vec3 feet) {
    return std::ranges::any_of(prisms, [&](const Prism& prism) { return prism.holds(feet); });
  };
  const Vec2 middle = plan(mix(volume.bounds.lo, volume.bounds.hi, 0.5));
  std::vector<Brink> near;
  for (Brink brink : brinks) {
    // A small volume may lie between two brinks.
    const Vec2 along = leftOf(brink.outward);
    const double slide =
        std::clamp(dot(middle - plan(brink.spot.position), along), -brink.halfLength, brink.halfLength);
    if (!touches(brink.spot.position + atHeight(along * slide, 0))) continue;
    brink.spot = stepBack(brink.spot, along * slide, arena).value_or(brink.spot);
    near.push_back({brink.spot, brink.outward, 0, lipBeyond(brink.spot, brink.outward, arena)});
  }
  std::ranges::stable_sort(near, {}, [&](const Brink& brink) { return distance(plan(brink.spot.position), middle); });

  std::vector<Link> links;
  for (const Brink& brink : near) {
    const Vec3 here = brink.spot.position;
    const std::size_t before = links.size();
    if (before > 1 ||
        (before == 1 && distance(here, links[0].route.back()) >= distance(here, links[0].route.front()))) {
      continue;
    }
    const auto wants = [&](const Spot& target) {
      return links.size() == before && touches(target.position) && !arena.surface.walksStraight(brink.spot, target);
    };
    const auto offer = [&](Link link) {
      link = withRunUp(std::move(link), arena);
      if (Hop hop; test(link, arena, hop)) return false;
      link.action.object = volume.name();
      link.action.properties = ownProperties(volume.object->properties);
      links.push_back(std::move(link));
      return true;
    };
    if (agent.drops) tryLeapsFrom(EdgeType::kDrop, brink, {}, arena, {wants, offer});
    tryLeapsFrom(EdgeType::kJump, brink, {}, arena, {wants, offer});
  }
  return links;
}

/// The agent stands on one, and opens it.
LinkSearch dropsThroughTrapdoors(const Arena& arena) {
  LinkSearch search{.reach = arena.agent.radius, .type = EdgeType::kDrop};
  for (const Door& door : arena.zones.doors()) {
    const auto spot = door.prop.object->trapdoor ? arena.surface.locate(door.centre()) : std::nullopt;
    if (spot) search.origins.push_back(*spot);
  }
  search.tryFrom = [origins = search.origins, arena](std::size_t i, Scout& scout) {
    const Vec3 top = origins[i].position;
    const auto below = arena.collision.castRay(top, {0, 0, -1});
    const auto landing = below ? arena.surface.locate(raised(top, -below->distance)) : std::nullopt;
    if (landing && scout.wants(*landing)) {
      tryArcs(EdgeType::kDrop, top, top, landing->position, arena.agent, judgeOf(scout));
    }
  };
  return search;
}

Setting automaticSetting(const std::string& noun) {
  return {"automatic", 1, 0, 1, "Whether to look for " + noun + " that no designer has marked", Setting::Kind::kSwitch};
}

class DropFinder : public LinkFinder {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"drop", "One-way drops from ledges", {automaticSetting("drops")}};
  }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const override {
    if (!context.agent.drops || context.settings.at("automatic") == 0) return {};
    const Arena arena = context.arena();
    const LinkSearch straightDown{
        .tryFrom = [&brinks, arena](std::size_t i, Scout& scout) { tryDropsFrom(brinks[i], arena, judgeOf(scout)); },
        .reach = 12 * context.agent.radius,
        .type = EdgeType::kDrop,
        .fromBrinks = true};
    return {.searches = {straightDown, leapsWithin(EdgeType::kDrop, {}, brinks, arena), dropsThroughTrapdoors(arena)}};
  }
};

class JumpFinder : public LinkFinder {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"jump", "Jumps across, up and down", {automaticSetting("jumps")}};
  }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const override {
    const AgentProfile& agent = context.agent;
    if (!agent.jumps) return {};
    const Arena arena = context.arena();
    LinkPlan plan;
    for (const Prop& volume : propsOf(context.sector, Tag::kJump)) {
      std::vector<Link> links = leapsMarkedBy(volume, brinks, arena);
      if (links.empty()) {
        plan.warnings.push_back(describe(volume, context.frame) + " marks no jump that " + describe(agent) +
                                " can make; it must touch both ledges");
      }
      append(plan.required, std::move(links));
    }
    if (context.settings.at("automatic") == 0) return plan;
    // Short and straight jumps first, so that others are only kept where those will not do.
    constexpr double kStraight = 0.6;
    const double shortest = 0.7 * reachOf(EdgeType::kJump, 0, agent);
    plan.searches.push_back(leapsWithin(EdgeType::kJump, {{0, shortest}, {kStraight, kInfinity}}, brinks, arena));
    if (agent.jumpHeight > context.surface.agent().height) plan.searches.push_back(jumpsFromBelow(brinks, arena));
    plan.searches.push_back(
        leapsWithin(EdgeType::kJump, {{shortest, kInfinity}, {kStraight, kInfinity}}, brinks, arena));
    plan.searches.push_back(leapsWithin(EdgeType::kJump, {.ahead = {Fan{}.ahead.lo, kStraight}}, brinks, arena));
    return plan;
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeDropFinder() { return std::make_unique<DropFinder>(); }
std::unique_ptr<const Annotator> makeJumpFinder() { return std::make_unique<JumpFinder>(); }

}  // namespace navbake
