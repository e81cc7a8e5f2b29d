#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/zones/zones.h"

namespace navbake {

/// Why a route cannot be followed, and where.
struct Fault {
  std::string reason;
  Vec3 at;
  std::optional<std::uint32_t> object;  ///< that is in the way, as an index into Sector::objects
};

/// A way from one place to stand to another, before any graph has nodes for them.
struct Link {
  EdgeType type = EdgeType::kJump;
  std::vector<Vec3> route;  ///< with both ends
  Action action;

  /// As Edge::vanishes.
  [[nodiscard]] bool vanishes() const { return type == EdgeType::kTeleport && action.kind != kLiftKind; }
};

/// What a link is tested against.
struct Arena {
  const Sector& sector;
  const AgentProfile& agent;
  const Collision& collision;
  const Surface& surface;
  const Zones& zones;
};

}  // namespace navbake
