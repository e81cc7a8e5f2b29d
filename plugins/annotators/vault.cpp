// Where there is room, a vault starts and ends up to a radius further from its obstacle than the agent needs, so that
// wider actors can use it.
#include "plugins/built_in.h"

#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/links/vaulting.h"

namespace navbake {
namespace {

/// The same vault from further back and to further on, if that lets wider actors use it.
Link withRoom(Link vault, const Brink& brink, const Spot& landing, const Arena& arena) {
  if (checkLink(vault, arena, Blame::kRough)) return vault;
  const double radius = arena.agent.radius;
  for (const double margin : {radius, radius / 2, radius / 4}) {
    const auto from = stepBack(brink.spot, brink.outward * -margin, arena);
    const auto to = from ? stepBack(landing, brink.outward * margin, arena) : std::nullopt;
    const auto roomy = from && to ? vaultBetween(from->position, to->position, arena) : std::nullopt;
    if (roomy && roomy->action.kind == vault.action.kind && fitsAlong(*roomy, arena, radius + 0.6 * margin) &&
        tryLink(*roomy, arena)) {
      return *roomy;
    }
  }
  return vault;
}

void tryVaultsFrom(const Brink& brink, const Arena& arena, Scout& scout) {
  const AgentProfile& agent = arena.agent;
  const Vec3 from = brink.spot.position;
  const Interval heights{from.z - agent.maxDrop, from.z + highestClimb(agent)};
  const std::vector<Crossing> crossings =
      crossingsAlong(plan(from), brink.outward, longestVault(agent), heights, arena.surface);
  // Over first, or getting onto the obstacle and off it would stand in for that.
  for (const bool over : {true, false}) {
    for (const auto& [cell, along] : crossings) {
      // Ground may run on under a balcony, and the agent has to come down clear of that.
      for (int k = 0; k < 4; ++k) {
        const double out = std::max(along.lo, 2 * agent.radius) + k * agent.radius / 2;
        if (out > along.hi) break;
        const Spot landing = arena.surface.spotIn(cell, plan(from) + brink.outward * out);
        if ((landing.position.z - from.z <= agent.step) != over || !scout.wants(landing)) break;
        const auto vault = vaultBetween(from, landing.position, arena);
        if (!vault || scout.offer(withRoom(*vault, brink, landing, arena))) break;
      }
    }
  }
}

class VaultFinder : public LinkFinder {
 public:
  [[nodiscard]] PluginInfo info() const override { return {"vault", "Vaults over and onto low obstacles", {}}; }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const override {
    const AgentProfile& agent = context.agent;
    if (std::max(agent.vaults ? agent.vaultHeight : 0, agent.mantleHeight) <= agent.step) return {};
    const auto tryFrom = [&brinks, arena = context.arena()](std::size_t i, Scout& scout) {
      tryVaultsFrom(brinks[i], arena, scout);
    };
    const LinkSearch search{.tryFrom = tryFrom,
                            .yields = false,
                            .reach = longestVault(context.agent),
                            .type = EdgeType::kVault,
                            .fromBrinks = true};
    return {.searches = {search}};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeVaultFinder() { return std::make_unique<VaultFinder>(); }

}  // namespace navbake
