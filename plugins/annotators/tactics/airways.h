#pragma once

#include "bake/pipeline/plugin.h"

namespace navbake {

/// A lattice of free places in the air, joined where the agent can fly straight. Flights that must
/// bend are found on it.
class Airways {
 public:
  /// The first points are the `hovers`. Throws InputError, with the estimate, if there would be too many.
  Airways(const Context& context, std::vector<Vec3> hovers);

  [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const;
  [[nodiscard]] Vec3 at(std::uint32_t point) const { return points_[point]; }
  /// A number that all points share between which flights lead.
  [[nodiscard]] std::uint32_t islandOf(std::uint32_t point) const { return islands_[point]; }
  [[nodiscard]] bool joins(std::uint32_t a, std::uint32_t b) const { return islands_[a] == islands_[b]; }

  /// The bends of a way between two points that is no longer than `limit`, if there is one.
  [[nodiscard]] std::optional<std::vector<std::uint32_t>> bendsBetween(std::uint32_t from, std::uint32_t to,
                                                                       double limit) const;

 private:
  void joinNeighbours();

  const Context& context_;
  double spacing_;
  std::vector<Vec3> points_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<std::uint32_t> islands_;
};

}  // namespace navbake
