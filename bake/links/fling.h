// Where a trigger sends an agent, found by following its body through the air.
#pragma once

#include "bake/links/link.h"

namespace navbake {

/// What a trigger does to whoever touches it.
struct TriggerEffect {
  std::optional<Vec3> exit;   ///< where the feet appear, if it teleports
  Vec3 velocity;              ///< that it gives
  bool keepsPushing = false;  ///< for as long as it is touched
  double steer = 0;           ///< how hard the agent can steer in the air, in metres a second, each second
};

struct Motion {
  Vec3 feet;
  Vec3 velocity;
  double time = 0;  ///< since the trigger, in seconds
};

/// One flight, as far as the ground or the next trigger. With neither, the agent is lost.
struct Fling {
  Motion top;  ///< where it stops rising
  Motion end;
  bool lands = false;
  std::optional<std::uint32_t> trigger;
};

/// The body slides along what it hits, and steers to come down at `aim`, if there is one.
Fling flingFrom(Vec3 feet, std::uint32_t trigger, const TriggerEffect& effect, std::optional<Vec3> aim,
                const Arena& arena);

}  // namespace navbake
