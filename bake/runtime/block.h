// The shapes of the obstacles that a game places. They stand upright, and are in the level's own axes and units.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

struct Cylinder {
  Vec3 base;  ///< the centre of its bottom
  double radius = 0;
  double height = 0;
};

struct TurnedBox {
  Vec3 centre;
  Vec3 half;           ///< of its size along each axis, before the turn
  double degrees = 0;  ///< counter-clockwise seen from above
};

struct ConvexPrism {
  std::vector<Vec3> base;  ///< up to 256 corners, in either order. The lowest is the height of its bottom
  double height = 0;
};

struct Block {
  std::variant<Cylinder, TurnedBox, ConvexPrism> shape;
  std::string sector;  ///< empty for all
};

}  // namespace navbake
