#pragma once

#include <array>
#include <map>
#include <memory>

#include "bake/model/graph.h"

namespace navbake {

/// Who asks for a path. Copying one does not allocate.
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
    biasOf(type) = withinRange(bias);
    return *this;
  }
  Actor& forbid(EdgeType type) {
    biasOf(type) = kInfinity;
    return *this;
  }
  /// Multiplies the cost of the ground that has this name, by 0.001 to 1e6.
  Actor& setAreaBias(std::string_view area, double bias) { return setArea(area, withinRange(bias)); }
  /// It does not enter that ground, but may leave it.
  Actor& forbidArea(std::string_view area) { return setArea(area, kInfinity); }

  [[nodiscard]] double radius() const { return radius_; }
  /// Infinite for a type that is forbidden.
  [[nodiscard]] double bias(EdgeType type) const { return biases_[static_cast<std::size_t>(type)]; }
  /// That of grenade edges, in choosing a throw.
  [[nodiscard]] double throwBias() const { return throwBias_; }
  [[nodiscard]] bool uses(EdgeType type) const { return bias(type) < kInfinity; }

  using AreaBiases = std::map<std::string, double, std::less<>>;
  /// Null if it has none. A forbidden area's is infinite.
  [[nodiscard]] const AreaBiases* areaBiases() const { return areas_.get(); }

  friend bool operator==(const Actor& a, const Actor& b) {
    return a.radius_ == b.radius_ && a.throwBias_ == b.throwBias_ && a.biases_ == b.biases_ &&
           (a.areas_ == b.areas_ || (a.areas_ && b.areas_ && *a.areas_ == *b.areas_));
  }

 private:
  static double withinRange(double bias) { return bias >= 0.001 ? (std::min)(bias, 1e6) : 0.001; }
  double& biasOf(EdgeType type) {
    return type == EdgeType::kGrenade ? throwBias_ : biases_.at(static_cast<std::size_t>(type));
  }
  Actor& setArea(std::string_view area, double bias) {
    const auto areas = std::make_shared<AreaBiases>(areas_ ? *areas_ : AreaBiases{});
    (*areas)[std::string(area)] = bias;
    areas_ = areas;
    return *this;
  }

  double radius_ = 0;
  double throwBias_ = 1;
  std::array<double, kEdgeTypeCount> biases_{};
  std::shared_ptr<const AreaBiases> areas_;
};

}  // namespace navbake
