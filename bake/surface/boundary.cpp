#include "bake/surface/boundary.h"

#include "bake/core/box_tree.h"
#include "bake/surface/tolerances.h"

namespace navbake {

std::vector<Border> joinBorders(const std::vector<Border>& borders) {
  constexpr std::uint32_t kNone = ~0U;
  const auto straight = [](Vec3 a, Vec3 middle, Vec3 b) {
    return distance(middle, nearestOnSegment(middle, a, b)) < kWeld;
  };
  const BoxTree starts = BoxTree::of(borders, [](const Border& border) { return Box3{border.from, border.from}; });
  std::vector<std::uint32_t> next(borders.size(), kNone);
  std::vector<bool> follows(borders.size());
  for (std::uint32_t i = 0; i < borders.size(); ++i) {
    const Border& border = borders[i];
    starts.forEach(Box3{border.to, border.to}.grown(2 * kShortest), [&](std::uint32_t k) {
      if (k == i || next[i] != kNone || follows[k] || borders[k].kind != border.kind) return;
      if (distance(border.to, borders[k].from) > 2 * kShortest || !straight(border.from, border.to, borders[k].to)) {
        return;
      }
      next[i] = k;
      follows[k] = true;
    });
  }
  std::vector<Border> joined;
  std::vector<bool> done(borders.size());
  for (const bool loops : {false, true}) {  // a smooth loop has no first border, so it starts anywhere
    for (std::uint32_t first = 0; first < borders.size(); ++first) {
      if (done[first] || (follows[first] && !loops)) continue;
      joined.push_back(borders[first]);
      done[first] = true;
      for (std::uint32_t i = next[first]; i != kNone && !done[i]; i = next[i]) {
        done[i] = true;
        Border& run = joined.back();
        if (straight(run.from, run.to, borders[i].to)) {
          run.to = borders[i].to;
        } else {
          joined.push_back(borders[i]);
        }
      }
    }
  }
  return joined;
}

}  // namespace navbake
