#pragma once

#include <cstdint>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

/// A square of the plan whose surface is built on its own.
struct Tile {
  Box2 core;
  std::vector<std::uint32_t> triangles;  ///< those that block and come within the margin of the core, in order
};

/// When a square is divided in four.
struct TileLimits {
  std::size_t mostTriangles = 16000;
  double leastSize = 32;  // metres
};

/// The leaves of a quadtree that is fixed in world space, so that an edit changes only the tiles that it touches.
/// A square is divided only for the number of its triangles: a bare plate of any size stays whole.
std::vector<Tile> splitIntoTiles(const Sector& sector, double margin, const TileLimits& limits);

}  // namespace navbake
