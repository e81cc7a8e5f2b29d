#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace navbake {

/// Who the graph is for: an upright capsule and what it can do. Always in metres, seconds and degrees.
struct AgentProfile {
  static constexpr double kUnset = -1;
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
  double vaultDepth = 2;
  double crouchHeight = 0;  ///< 0 leaves it to crouchedHeight()
  double wadeDepth = 0;     ///< 0 leaves it to deepestWade()

  double gap = kUnset;           ///< kUnset leaves it to widestGap()
  double acceleration = kUnset;  ///< kUnset is any speed at once
  double mantleHeight = kUnset;  ///< kUnset is none
  bool jumps = true;
  bool drops = true;
  bool vaults = true;
  bool usesLadders = true;
  bool usesRopes = true;
  bool opensDoors = true;
  bool movesObjects = true;
  bool wades = true;
  bool crouches = false;
  bool swims = false;
  bool flies = false;
  bool throwsGrenades = false;

  [[nodiscard]] double widestGap() const { return gap == kUnset ? radius / 2 : gap; }
  [[nodiscard]] double crouchedHeight() const { return crouchHeight > 0 ? crouchHeight : 0.6 * height; }
  [[nodiscard]] double eyeHeight() const { return 0.9 * height; }
  [[nodiscard]] double crouchedEyeHeight() const { return 0.9 * crouchedHeight(); }
  [[nodiscard]] double deepestWade() const { return wadeDepth > 0 ? wadeDepth : height * 2 / 3; }

  friend bool operator==(const AgentProfile&, const AgentProfile&) = default;
};

/// One number of the profile. Flags, config keys, XML attributes and range checks all come from this list.
struct AgentField {
  std::string_view name;
  double AgentProfile::* member;
  double least;
  double most;
  std::string_view help;
  bool alwaysWritten = true;  ///< otherwise a graph gives it only if it is not the default

  [[nodiscard]] bool isSet(const AgentProfile& agent) const {
    return agent.*member != AgentProfile::kUnset || AgentProfile{}.*member != AgentProfile::kUnset;
  }
};

std::span<const AgentField> agentFields();

/// One thing that an agent can or cannot do. A graph gives it only if it is not the default.
struct AgentAbility {
  std::string_view name;
  bool AgentProfile::* member;
  std::string_view help;
};

std::span<const AgentAbility> agentAbilities();

/// "the agent", with its name unless that is the default one.
std::string describe(const AgentProfile& agent);

/// Why an agent cannot exist, naming the value.
std::optional<std::string> faultIn(const AgentProfile& agent);

/// The values that are not the defaults, by name. Binary files store these, so that a profile may gain values.
std::map<std::string, std::string> namedValuesOf(const AgentProfile& agent);
void setNamedValues(AgentProfile& agent, const std::map<std::string, std::string>& values);

}  // namespace navbake
