#pragma once

#include "bake/links/link.h"

namespace navbake {

/// The feet pass this far over whatever they clear, in metres.
inline constexpr double kFootClearance = 0.005;

/// The whole of an agent, with its feet at the origin. A squat one is narrowed to fit its height.
Capsule wholeCapsuleOf(const AgentProfile& agent);

/// The points that the feet pass, along the arc if the link has one.
std::vector<Vec3> feetAlong(const Link& link, const AgentProfile& agent);

/// Whether a fault has to say just where the body touches, and what. That is slow to find among dense triangles.
enum class Blame : std::uint8_t { kExact, kRough };

/// What the test of one arc tells of the next, when many are tried from one place. Most fail, and where the last did.
struct ArcMemory {
  /// How far the bottom of a capsule is over the feet where it rests.
  struct Rest {
    Vec3 feet;
    double radius = 0;
    double lift = 0;
  };

  std::optional<int> blockedChord;  ///< counted from the take-off, or if negative from the landing
  std::vector<Rest> rests;          ///< the latest last
};

/// The test that every link must pass. Both ends must be places to stand, the move must be within the agent's limits,
/// and the whole capsule is swept along it. A pad's arc has no limits, a lift passes through its own object, and a
/// teleport through anything. Doors and bans are left to the caller.
std::optional<Fault> checkLink(const Link& link, const Arena& arena, Blame blame = Blame::kExact,
                               ArcMemory* memory = nullptr);

/// Whether a wider capsule also gets along a link that has passed checkLink.
bool fitsAlong(const Link& link, const Arena& arena, double radius, ArcMemory* memory = nullptr);

/// Whether a leap also gets there if the body strays by `margin` metres: any way in the air, and on landing. The error
/// of a long flight is greater, by as much again for each 4 m past the first 4.
bool hasMargin(const Link& leap, double margin, const Arena& arena);
/// Whether its arc has such a margin wherever it is moved to, by up to `shift` either way.
bool clearsSideways(const Link& leap, Vec3 shift, double margin, const Arena& arena);

/// The radius of the widest capsule, no wider than `widest`, that is found to get along a link.
double sizeOfLink(const Link& link, double widest, const Arena& arena);

}  // namespace navbake
