// Places along the edge of the surface, from which links are looked for.
#pragma once

#include "bake/links/link.h"

namespace navbake {

struct Brink {
  Spot spot;              ///< just inside the edge of the surface
  Vec2 outward;           ///< unit length
  double halfLength = 0;  ///< of the straight stretch that it stands for
  /// How far the agent can run toward the edge: the lip of a ledge, or else the spot. Nothing if something is in the
  /// way.
  std::optional<Vec3> lip;
  /// One close by along the same edge is much like it. That one will do for a link that is only a shortcut.
  bool minor = false;
};

/// The brinks of some cells that are within `area`: about `spacing` metres apart and at outer corners, but none where a
/// wall is too high to get over. Those in the middle of long edges come first.
std::vector<Brink> brinksIn(const Box2& area, std::span<const CellId> cells, const Arena& arena, double spacing);

/// As Brink::lip.
std::optional<Vec3> lipBeyond(const Spot& spot, Vec2 outward, const Arena& arena);

/// The spot `by` metres from another in a straight walk, unless that is off the surface or in a doorway.
std::optional<Spot> stepBack(const Spot& spot, Vec2 by, const Arena& arena);

/// The stretch of a ray, seen from above, that lies over or under one cell.
struct Crossing {
  CellId cell = 0;
  Interval along;  ///< in metres, a little short of the cell's outline
};

/// The cells along a ray that have some height in `heights`, nearest first.
std::vector<Crossing> crossingsAlong(Vec2 origin, Vec2 direction, double reach, Interval heights,
                                     const Surface& surface);

}  // namespace navbake
