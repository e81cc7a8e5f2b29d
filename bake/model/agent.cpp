#include "bake/model/agent.h"

#include <array>

#include "bake/core/text.h"

namespace navbake {

std::span<const AgentField> agentFields() {
  static constexpr std::array<AgentField, 15> kFields{{
      {"radius", &AgentProfile::radius, 0.001, 100, "Distance that the centre keeps from walls and ledges, in metres"},
      {"height", &AgentProfile::height, 0.01, 200, "Headroom that it needs, in metres"},
      {"step", &AgentProfile::step, 0, 100, "Highest thing that it steps over, up or down, in metres"},
      {"slope", &AgentProfile::slope, 0, 84, "Steepest ground that it walks on, in degrees"},
      {"jump-height", &AgentProfile::jumpHeight, 0, 100, "Apex of its strongest jump, in metres"},
      {"run-speed", &AgentProfile::runSpeed, 0, 200, "Most sideways speed in the air, in metres a second"},
      {"gravity", &AgentProfile::gravity, 0.1, 1000, "Gravity, in metres a second squared"},
      {"max-drop", &AgentProfile::maxDrop, 0, 1000, "Furthest that it may fall, in metres"},
      {"vault-height", &AgentProfile::vaultHeight, 0, 100, "Highest obstacle that it vaults, in metres"},
      {"vault-depth", &AgentProfile::vaultDepth, 0, 2, "Deepest obstacle that it vaults over, in metres", false},
      {"crouch-height", &AgentProfile::crouchHeight, 0, 200,
       "Headroom that it needs to crouch, in metres; 0 is 60% of its height", false},
      {"wade-depth", &AgentProfile::wadeDepth, 0, 200,
       "Deepest water that it wades, in metres; 0 is two thirds of its height", false},
      {"gap", &AgentProfile::gap, 0, 200, "Widest gap in the floor that it steps over, in metres", false},
      {"acceleration", &AgentProfile::acceleration, 0.1, 1e4,
       "How fast it gains speed on the ground, in metres a second squared", false},
      {"mantle-height", &AgentProfile::mantleHeight, 0, 100, "Highest ledge that it pulls itself onto, in metres",
       false},
  }};
  return kFields;
}

std::span<const AgentAbility> agentAbilities() {
  static constexpr std::array<AgentAbility, 12> kAbilities{{
      {"jump", &AgentProfile::jumps, "Whether it jumps"},
      {"drop", &AgentProfile::drops, "Whether it drops from ledges"},
      {"vault", &AgentProfile::vaults, "Whether it vaults"},
      {"ladders", &AgentProfile::usesLadders, "Whether it climbs ladders"},
      {"ropes", &AgentProfile::usesRopes, "Whether it climbs ropes"},
      {"doors", &AgentProfile::opensDoors, "Whether it opens doors"},
      {"push", &AgentProfile::movesObjects, "Whether it moves crates and sliding walls out of its way"},
      {"wade", &AgentProfile::wades, "Whether it enters water"},
      {"crouch", &AgentProfile::crouches, "Whether it crouches under low ceilings"},
      {"swim", &AgentProfile::swims, "Whether it swims"},
      {"fly", &AgentProfile::flies, "Whether it flies"},
      {"grenades", &AgentProfile::throwsGrenades, "Whether it throws grenades"},
  }};
  return kAbilities;
}

std::string describe(const AgentProfile& agent) {
  return agent.name == AgentProfile{}.name ? "the agent" : "the agent " + inQuotes(agent.name);
}

std::optional<std::string> faultIn(const AgentProfile& agent) {
  const auto refuse = [&](const std::string& cause) {
    return "impossible " + describe(agent).substr(std::string_view("the ").size()) + ": " + cause;
  };
  const auto metres = [](const std::string& key, double value) { return key + " (" + formatNumber(value, 6) + " m)"; };
  for (const AgentField& field : agentFields()) {
    const double value = agent.*field.member;
    if (field.isSet(agent) && (std::isnan(value) || value < field.least || value > field.most)) {
      return refuse(std::string(field.name) + " is " + formatExact(value) + ", but must be from " +
                    formatExact(field.least) + " to " + formatExact(field.most));
    }
  }
  constexpr double kLeastBody = 0.005;  // metres between the step and the head
  const std::string height = metres("height", agent.height);
  if (agent.step > agent.height - kLeastBody) {
    return refuse(metres("step", agent.step) + " must be less than " + height);
  }
  if (agent.widestGap() > 2 * agent.radius) {
    return refuse(metres("gap", agent.gap) + " must not be more than twice " + metres("radius", agent.radius));
  }
  const std::string crouched = metres("crouch-height", agent.crouchedHeight());
  if (agent.crouchedHeight() >= agent.height) return refuse(crouched + " must be less than " + height);
  if (agent.crouches && agent.step > agent.crouchedHeight() - kLeastBody) {
    return refuse(crouched + " must be more than " + metres("step", agent.step));
  }
  if (agent.deepestWade() > agent.height) {
    return refuse(metres("wade-depth", agent.wadeDepth) + " must not be more than " + height);
  }
  if (agent.swims && !agent.wades) return refuse("swim is on, but wade is off, which keeps it out of all water");
  return std::nullopt;
}

std::map<std::string, std::string> namedValuesOf(const AgentProfile& agent) {
  std::map<std::string, std::string> values;
  const AgentProfile standard;
  for (const AgentField& field : agentFields()) {
    const double value = agent.*field.member;
    if (value != standard.*field.member) values[std::string(field.name)] = formatExact(value);
  }
  for (const AgentAbility& ability : agentAbilities()) {
    const bool able = agent.*ability.member;
    if (able != standard.*ability.member) values[std::string(ability.name)] = able ? "1" : "0";
  }
  return values;
}

void setNamedValues(AgentProfile& agent, const std::map<std::string, std::string>& values) {
  for (const auto& [name, text] : values) {
    for (const AgentField& field : agentFields()) {
      if (field.name == name) agent.*field.member = parseNumber(text).value_or(agent.*field.member);
    }
    for (const AgentAbility& ability : agentAbilities()) {
      if (ability.name == name) agent.*ability.member = parseSwitch(text).value_or(agent.*ability.member);
    }
  }
}

}  // namespace navbake
