// How the triangles of a mesh hang together.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

inline constexpr double kLeastVolume = 1e-7;  ///< that a shell encloses, in cubic metres

/// Triangles that are connected by their corners.
struct Shell {
  std::vector<std::uint32_t> triangles;  ///< in order
  Box3 bounds;
  bool closed = false;      ///< each side has another that runs the opposite way
  bool watertight = false;  ///< each has another, whichever way that runs
  bool bottomless = false;  ///< a level face at its lowest point would close it
  bool mixed = false;       ///< it has closed parts that face inward, and others that face outward
  double volume = 0;        ///< if it is closed or bottomless, in cubic metres; negative if it faces inward

  /// A card with a face on each side is closed too.
  [[nodiscard]] bool enclosesSpace() const { return (closed || bottomless) && std::abs(volume) > kLeastVolume; }
};

struct Shells {
  std::vector<std::array<std::uint32_t, 3>>
      corners;  ///< of each triangle; points within half a millimetre have one number
  std::vector<Shell> all;
};

Shells shellsOf(TriangleSpan triangles);

/// The runs of a shell's triangles that each enclose space. Merging a level into one mesh keeps each brush or
/// kit piece together in the file, but welds it to whatever shares a corner.
std::vector<Shell> closedPartsOf(const Shell& shell, const Shells& shells, TriangleSpan triangles);

/// Of a watertight shell: the triangles that face the other way from most of it. There are none if no such choice would
/// close it.
std::vector<std::uint32_t> strayFacesOf(const Shell& shell, const Shells& shells, TriangleSpan triangles);

/// One number for the side from one numbered corner to another.
constexpr std::uint64_t sideKey(std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32U | to; }

}  // namespace navbake
