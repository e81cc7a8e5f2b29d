#include "bake/model/agent.h"

#include <array>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {

std::span<const AgentField> agentFields() {
  static constexpr std::array<AgentField, 9> kFields{{
      {"radius", &AgentProfile::radius, 0.001, 100, "Distance that the centre keeps from walls and ledges, in metres"},
      {"height", &AgentProfile::height, 0.01, 200, "Headroom that it needs, in metres"},
      {"step", &AgentProfile::step, 0, 100, "Highest thing that it steps over, up or down, in metres"},
      {"slope", &AgentProfile::slope, 0, 84, "Steepest ground that it walks on, in degrees"},
      {"jump-height", &AgentProfile::jumpHeight, 0, 100, "Apex of its strongest jump, in metres"},
      {"run-speed", &AgentProfile::runSpeed, 0, 200, "Most sideways speed in the air, in metres a second"},
      {"gravity", &AgentProfile::gravity, 0.1, 1000, "Gravity, in metres a second squared"},
      {"max-drop", &AgentProfile::maxDrop, 0, 1000, "Furthest that it may fall, in metres"},
      {"vault-height", &AgentProfile::vaultHeight, 0, 100, "Highest obstacle that it vaults, in metres"},
  }};
  return kFields;
}

void validate(const AgentProfile& agent) {
  for (const AgentField& field : agentFields()) {
    const double value = agent.*field.member;
    if (std::isnan(value) || value < field.least || value > field.most) {
      throw InputError("impossible agent: " + std::string(field.name) + " is " + formatExact(value) +
                       ", but must be from " + formatExact(field.least) + " to " + formatExact(field.most));
    }
  }
  if (agent.step > agent.height - 0.005) {
    throw InputError("impossible agent: step (" + formatExact(agent.step) + " m) must be less than height (" +
                     formatExact(agent.height) + " m)");
  }
}

}  // namespace navbake
