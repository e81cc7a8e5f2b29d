#pragma once

#include <array>
#include <map>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// Points that are added one by one, to ask which are near another.
class Scatter {
 public:
  /// No question reaches further than `reach` metres.
  explicit Scatter(double reach) : reach_(reach) {}

  void add(Vec3 point, std::size_t number) { cubes_[cubeOf(point)].emplace_back(point, number); }

  /// Whether counts(number) holds for any point within reach.
  template <class Counts>
  [[nodiscard]] bool anyNear(Vec3 point, Counts counts) const {
    const Cube lo = cubeOf(point - Vec3{reach_, reach_, reach_});
    const Cube hi = cubeOf(point + Vec3{reach_, reach_, reach_});
    for (std::int64_t x = lo[0]; x <= hi[0]; ++x) {
      for (auto cube = cubes_.lower_bound({x, lo[1], lo[2]});
           cube != cubes_.end() && cube->first <= Cube{x, hi[1], hi[2]}; ++cube) {
        for (const auto& [other, number] : cube->second) {
          if (distance(point, other) < reach_ && counts(number)) return true;
        }
      }
    }
    return false;
  }

 private:
  using Cube = std::array<std::int64_t, 3>;

  [[nodiscard]] Cube cubeOf(Vec3 point) const {
    const auto along = [&](double value) { return static_cast<std::int64_t>(std::floor(value / (2 * reach_))); };
    return {along(point.x), along(point.y), along(point.z)};
  }

  double reach_;
  std::map<Cube, std::vector<std::pair<Vec3, std::size_t>>> cubes_;
};

}  // namespace navbake
