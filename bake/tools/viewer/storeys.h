// Divides a level into the parts that can each be read from above.
#pragma once

#include <set>
#include <span>

#include "bake/model/graph.h"

namespace navbake {

enum class Floors : std::uint8_t { kTogether, kApart };

/// What one plan shows, in the working frame.
struct Storey {
  std::string name;  ///< such as "floor 2 (from 3.4)"; empty if it is the whole level
  std::set<std::string> sectors;
  double bottom = -kInfinity;
  double top = kInfinity;
  Box2 area;   ///< round its own ground
  Box2 space;  ///< round all floors of its sectors

  [[nodiscard]] bool holds(double height) const { return height >= bottom && height < top; }
};

/// The storeys of one agent's graphs, which are in the working frame. They are the same for all methods, so that plans
/// can be compared. Names give heights in `frame`.
std::vector<Storey> storeysOf(std::span<const Graph> graphs, const std::string& agent, const Frame& frame,
                              Floors floors);

/// A height of the working frame, as the coordinate on the up axis of `frame`.
std::string formatHeight(double height, const Frame& frame);

}  // namespace navbake
