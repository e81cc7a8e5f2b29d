// What moves an agent by itself: triggers that fling or teleport it, and lifts.
#pragma once

#include "bake/surface/surface.h"
#include "bake/zones/prism.h"

namespace navbake {

/// A volume that acts on an agent who touches it, as its properties say.
struct Trigger {
  Prop prop;
  std::vector<Prism> zone;  ///< where the feet are when the body would touch it
  bool isAloof = false;     ///< no walk leads into it
  bool landedOn = false;    ///< it is aloof, and the ground in it is kept for links to land on

  [[nodiscard]] Vec3 centre() const { return mix(prop.bounds.lo, prop.bounds.hi, 0.5); }
  /// Or would, `slack` metres further.
  [[nodiscard]] bool holds(Vec3 feet, double slack = 0) const;
};

std::vector<Trigger> triggersOf(const Sector& sector, const Surface& surface);

/// A solid object with the property `lift-move` or `lift-swing`.
struct Lift {
  const Object* object = nullptr;
  std::uint32_t objects = 0;  ///< in a row, from that one
  Box3 deck;                  ///< round the faces that are stood on, at one end of its way
  Vec3 way;                   ///< to the other end
  bool swings = false;        ///< it never rests, so it is no ground
};

/// Leaves out those that move less than a step. Throws InputError for a property that cannot be read.
std::vector<Lift> liftsOf(const Sector& sector, const Frame& frame, const AgentProfile& agent);

}  // namespace navbake
