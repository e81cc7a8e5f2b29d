// A long, thin shape that lies aslant fills little of its box. Where many lie side by side, as the walls of a turned
// street plan do, every search would find them all. So a chain of small boxes stands for each.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "bake/core/ring.h"

namespace navbake {

struct ChainBox {
  Box2 box;
  std::uint32_t item = 0;
};

/// The least size of a chain's boxes, in metres. A shape whose own box is under twice as wide needs no chain.
inline constexpr double kChainPitch = 8;

/// Boxes that together hold the convex hull of cornersOf(item), for each item that needs a chain, in their order.
template <class Items, class CornersOf>
std::vector<ChainBox> chainsOf(const Items& items, CornersOf cornersOf) {
  constexpr double kMostBoxes = 128;
  constexpr double kRounding = 1e-6;  // metres
  std::vector<ChainBox> chains;
  for (std::uint32_t item = 0; item < items.size(); ++item) {
    const auto& corners = cornersOf(items[item]);
    Box2 whole;
    for (const auto& corner : corners) whole.add(plan(corner));
    const Vec2 size = whole.size();
    if (!(std::min(size.x, size.y) >= 2 * kChainPitch)) continue;
    // A thin shape runs along one of its box's diagonals. Here x holds the offsets from one, and y those from the
    // other.
    const double slope = size.y / size.x;
    Box2 offsets;
    for (const auto& corner : corners) {
      const Vec2 own = plan(corner) - whole.lo;
      offsets.add({own.y - slope * own.x, own.y + slope * own.x});
    }
    const bool rises = offsets.size().x < offsets.size().y;
    const double thickness = rises ? offsets.size().x : offsets.size().y;
    if (thickness > size.y / 4) continue;
    const int count =
        static_cast<int>(std::min({std::min(size.x, size.y) / kChainPitch, size.y / thickness, kMostBoxes}));
    const double pitch = size.x / count;
    for (int i = 0; i < count; ++i) {
      const double left = i * pitch;
      const double lowest = rises ? offsets.lo.x + slope * left : offsets.lo.y - slope * (left + pitch);
      const Vec2 lo = whole.lo + Vec2{left, lowest};
      chains.push_back({Box2{lo, lo + Vec2{pitch, thickness + slope * pitch}}.within(whole).grown(kRounding), item});
    }
  }
  return chains;
}

}  // namespace navbake
