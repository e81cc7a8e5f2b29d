#pragma once

#include <span>
#include <string>
#include <string_view>

namespace navbake {

/// Who the graph is for: an upright capsule and what it can do. Always in metres, seconds and degrees.
struct AgentProfile {
  std::string name = "default";
  double radius = 0.4;
  double height = 1.8;
  double step = 0.4;
  double slope = 45;
  double jumpHeight = 1;
  double runSpeed = 5;
  double gravity = 9.81;
  double maxDrop = 3;
  double vaultHeight = 1.2;

  friend bool operator==(const AgentProfile&, const AgentProfile&) = default;
};

/// One number of the profile. Flags, config keys, XML attributes and range checks all come from this list.
struct AgentField {
  std::string_view name;
  double AgentProfile::* member;
  double least;
  double most;
  std::string_view help;
};

std::span<const AgentField> agentFields();

/// Throws InputError, naming the value, for an agent that cannot exist.
void validate(const AgentProfile& agent);

}  // namespace navbake
