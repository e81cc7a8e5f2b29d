#include "plugins/annotators/declared/rides.h"

#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/pipeline/places.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// The launch of an arc that has its top this far from its start.
Vec3 velocityFor(Vec3 rise, const AgentProfile& agent) {
  const double time = std::sqrt(2 * rise.z / agent.gravity);
  return atHeight(plan(rise) * (1 / time), agent.gravity * time);
}

std::optional<TriggerEffect> effectOf(const Trigger& trigger, const Context& context,
                                      std::vector<std::string>& warnings) {
  const AgentProfile& agent = context.agent;
  const auto text = [&](const std::string& key) {
    return propertyOf(trigger.prop.object->properties, key).value_or("");
  };
  const auto leaveOut = [&](const std::string& cause) {
    warnings.push_back(describe(trigger.prop, context.frame) + " gives no link: " + cause);
    return std::nullopt;
  };
  TriggerEffect effect{.steer = std::clamp(parseNumber(text("steer")).value_or(0), 0.0, 1e3)};
  for (const std::string key : {"teleport-to", "pad-apex", "pad-to"}) {
    const std::string target = text(key);
    if (target.empty()) continue;
    const auto point = parsePoint(target);
    const auto place = positionOf(point ? Place(*point) : Place(target), context);
    if (!place || !isWithinWorld(*place)) return leaveOut("no marker or object is named " + inQuotes(target));
    if (key == "teleport-to") {
      const Vec3 velocity = context.frame.toWorking(parsePoint(text("exit-velocity")).value_or(Vec3{}));
      effect.exit = place;
      effect.velocity = length(velocity) < 1e4 ? velocity : Vec3{};
    } else if (key == "pad-apex") {
      if (place->z <= trigger.centre().z) return leaveOut("the top of its arc is not above it");
      effect.velocity = velocityFor(*place - trigger.centre(), agent);
      effect.keepsPushing = true;
    } else {
      const Vec3 shift = *place - atHeight(plan(trigger.centre()), trigger.prop.bounds.lo.z);
      const double natural = std::max(0.0, shift.z) + std::max(agent.height / 2, length(plan(shift)) / 4);
      const double apex = parseNumber(text("apex")).value_or(natural);
      if (apex <= std::max(0.0, shift.z) || apex > kWorldLimit) return leaveOut("its apex is lower than an end");
      effect.velocity = launchWith(std::sqrt(2 * agent.gravity * apex), shift, agent).velocity;
    }
    return effect;
  }
  return std::nullopt;
}

}  // namespace

RideSearch::RideSearch(const Context& own, std::span<const Brink> allBrinks)
    : context(own), arena(own.arena()), brinks(allBrinks), islands(islandsOf(own.surface)) {
  for (const Trigger& trigger : own.zones.triggers()) effects.push_back(effectOf(trigger, own, warnings));
  if (own.agent.swims) waters = propsOf(own.sector, Tag::kWater);
}

}  // namespace navbake
