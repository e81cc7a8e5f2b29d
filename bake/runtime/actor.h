#pragma once

#include <array>

#include "bake/model/graph.h"

namespace navbake {

/// Who asks for a path.
class Actor {
 public:
  Actor() {
    biases_.fill(1);
    biases_.back() = kInfinity;
  }
  /// In metres. One below the radius that the graph was baked for counts as that.
  explicit Actor(double radius) : Actor() { radius_ = radius; }

  /// Multiplies the cost of one type of edge, by 0.001 to 1e6. A grenade edge is never followed.
  Actor& setBias(EdgeType type, double bias) {
    (type == EdgeType::kGrenade ? throwBias_ : biases_.at(indexOf(type))) = bias >= 0.001 ? std::min(bias, 1e6) : 0.001;
    return *this;
  }
  Actor& forbid(EdgeType type) {
    (type == EdgeType::kGrenade ? throwBias_ : biases_.at(indexOf(type))) = kInfinity;
    return *this;
  }

  [[nodiscard]] double radius() const { return radius_; }
  /// Infinite for a type that is forbidden.
  [[nodiscard]] double bias(EdgeType type) const { return biases_[indexOf(type)]; }
  /// That of grenade edges, in choosing a throw.
  [[nodiscard]] double throwBias() const { return throwBias_; }
  [[nodiscard]] bool uses(EdgeType type) const { return bias(type) < kInfinity; }

  friend bool operator==(const Actor&, const Actor&) = default;

 private:
  static std::size_t indexOf(EdgeType type) { return static_cast<std::size_t>(type); }

  double radius_ = 0;
  double throwBias_ = 1;
  std::array<double, kEdgeTypeCount> biases_{};
};

}  // namespace navbake
