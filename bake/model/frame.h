#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bake/core/vec.h"

namespace navbake {

enum class UpAxis : std::uint8_t { kX, kY, kZ, kMinusX, kMinusY, kMinusZ };

/// "x", "y", "z", "-x", "-y" or "-z".
std::string_view nameOf(UpAxis axis);
std::optional<UpAxis> parseUpAxis(std::string_view name);

/// A level file's own axes and units. The working frame is Z up and in metres; the two differ by a turn and a scale.
struct Frame {
  UpAxis up = UpAxis::kY;
  double unitsPerMetre = 1;

  [[nodiscard]] Vec3 toWorking(Vec3 inFile) const;
  [[nodiscard]] Vec3 toFile(Vec3 working) const;
  /// The decimal places that hold a length in the file's units to 0.1 mm or better.
  [[nodiscard]] int decimals() const;
  friend bool operator==(const Frame&, const Frame&) = default;
};

inline constexpr Frame kWorkingFrame{UpAxis::kZ, 1};

}  // namespace navbake
