#include "bake/model/frame.h"

#include <array>

#include "bake/core/text.h"

namespace navbake {
namespace {

constexpr std::array<std::string_view, 6> kAxisNames{"x", "y", "z", "-x", "-y", "-z"};

/// For each up axis, the working frame's X, Y and Z in the file's axes. None mirrors, so faces keep their fronts.
constexpr std::array<std::array<Vec3, 3>, 6> kWorkingAxes{{
    {{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}},
    {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}}},
    {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
}};

}  // namespace

std::string_view nameOf(UpAxis axis) { return kAxisNames.at(static_cast<std::size_t>(axis)); }

std::optional<UpAxis> parseUpAxis(std::string_view name) {
  const std::string lower = lowerCase(name.starts_with('+') ? name.substr(1) : name);
  for (std::size_t i = 0; i < kAxisNames.size(); ++i) {
    if (kAxisNames[i] == lower) return static_cast<UpAxis>(i);
  }
  return std::nullopt;
}

Vec3 Frame::toWorking(Vec3 inFile) const {
  const auto& [x, y, z] = kWorkingAxes[static_cast<std::size_t>(up)];
  return {dot(inFile, x) / unitsPerMetre, dot(inFile, y) / unitsPerMetre, dot(inFile, z) / unitsPerMetre};
}

Vec3 Frame::toFile(Vec3 working) const {
  const auto& [x, y, z] = kWorkingAxes[static_cast<std::size_t>(up)];
  return (x * working.x + y * working.y + z * working.z) * unitsPerMetre;
}

int Frame::decimals() const {
  return std::clamp(4 - static_cast<int>(std::floor(std::log10(unitsPerMetre) + 1e-9)), 0, 12);
}

}  // namespace navbake
