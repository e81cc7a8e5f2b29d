#pragma once

#include "bake/model/border_index.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// The room beside routes on foot: how far the nearest wall or ledge of their own floor is, seen from above.
class Clearance {
 public:
  explicit Clearance(const Context& context);

  /// Its clearance is at most `cap`.
  [[nodiscard]] Pinch along(std::span<const Vec3> route, double cap) const;
  [[nodiscard]] Pinch at(Vec3 feet, double cap) const { return along(std::array{feet, feet}, cap); }

 private:
  const Surface& surface_;
  std::vector<Border> borders_;
  BorderIndex index_;
};

}  // namespace navbake
