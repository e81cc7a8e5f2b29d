#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/collision/collision.h"
#include "bake/surface/surface.h"
#include "bake/zones/prism.h"

namespace navbake {

/// A door, or another object that can be moved out of the way.
struct Door {
  Prop prop;
  Vec2 facing;                 ///< the direction in which it is thinnest
  Prism zone;                  ///< where the feet are when the body would touch it
  Obstacle obstacle;           ///< what an edge that passes it says
  std::optional<Vec2> oneWay;  ///< the only direction in which it is passed
  std::vector<Vec3> moves;     ///< that clear the way, shortest first; none for a door that simply opens
  bool operable = false;       ///< the agent can get it out of the way
  bool passable = false;       ///< it is operable, and there is somewhere to walk through it to

  [[nodiscard]] bool isMovable() const { return prop.object->tag == Tag::kMovable; }
  [[nodiscard]] Vec3 centre() const { return mix(prop.bounds.lo, prop.bounds.hi, 0.5); }
};

/// The doors and movable objects of a sector, on a surface that was built as if they were not there. Warns of an object
/// that cannot be moved out of the way. Throws InputError for a property that cannot be read.
std::vector<Door> doorsOf(const Sector& sector, const Frame& frame, const AgentProfile& agent,
                          const Collision& collision, const Surface& surface, std::vector<std::string>& warnings);

/// Whether it is an area that is entered from one side only, and so counts as a door that stands open.
bool isOneWayArea(const Object& object);

/// Whether a door lies level, and does not stand open when the level starts.
bool isShutTrapdoor(const Prop& door);

/// Whether the agent can stand anywhere in a prism.
bool standsWithin(const Prism& prism, const Surface& surface);

/// How many separate stretches of a zone's outline can be stood on, outside all the `others`. With fewer than two, the
/// zone cuts no way.
std::size_t countWaysInto(const Prism& zone, const Surface& surface, std::span<const Prism> others = {});

}  // namespace navbake
