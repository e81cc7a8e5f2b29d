// Most fine triangles are nowhere near a body, as on a ceiling or deep in a shelf. They need not be cut into cells: a
// box for each block holds them.
#pragma once

#include "bake/surface/detail/columns.h"

namespace navbake {

/// The heights at which the body of an agent on a floor could touch anything, were its patches as rough as may be.
Interval bodyReachOf(const NearFloor& floor, const AgentProfile& agent);

/// For one chunk.
class FarDetail {
 public:
  /// The heights of a block between those that matter to two floors, and what has been taken in there.
  struct Gap {
    Interval heights;
    Box3 bounds;
  };

  FarDetail(const Lattice& lattice, const Chunk& chunk, const Columns& columns, const AgentProfile& agent);

  /// Takes in a fine triangle by its bounds, unless it may matter to some floor. Returns whether it did.
  bool take(const Box3& bounds);

  /// Of the block whose first cell this is, if it is one.
  [[nodiscard]] std::span<const Gap> gapsAt(CellPlace place) const;

 private:
  const Lattice& lattice_;
  const Chunk& chunk_;
  std::array<std::vector<Gap>, 16> gaps_;  // of each inner block, upward
};

}  // namespace navbake
