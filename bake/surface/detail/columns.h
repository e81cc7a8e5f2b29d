// A coarse look at the space over each cell, which tells where the agent surely cannot be.
#pragma once

#include "bake/surface/detail/lattice.h"

namespace navbake {

/// Ground in a cell, or the height at which it would go on, that is within the agent's radius of where it may stand.
struct NearFloor {
  Interval heights;
  Interval around;  ///< those of the same floor within that radius
};

/// Of one chunk. All lists run upward.
struct Columns {
  PerCell<Interval> spans;     ///< of all triangles
  PerCell<Interval> footings;  ///< of the walkable ones
  PerCell<Interval> spread;    ///< of those, the ones that reach into each quarter of the cell
  PerCell<Interval> flanks;    ///< of the steep ones, and of narrow ones that are no ground
  PerCell<Interval> clear;     ///< footings that may be open ground all over the cell
  PerCell<Interval> live;      ///< of those, where the agent's centre may be
  PerCell<NearFloor> near;
};

struct Survey {
  enum Reach : std::uint8_t { kInner = 1, kBeyond = 2 };

  /// Whether a triangle is over inner blocks alone, so that simpler shapes can stand for all of it.
  [[nodiscard]] bool isFine(std::uint32_t place) const { return reaches[place] == kInner; }

  std::vector<Columns> columns;       ///< for each chunk
  std::vector<std::uint8_t> reaches;  ///< for each triangle
};

/// Where there is doubt, a floor is live.
Survey surveyOf(const Lattice& lattice, const AgentProfile& agent);

/// The steepest slope that the agent walks, as rise over run.
double steepestGradientOf(const AgentProfile& agent);

/// Merging takes no patch further than this from its triangles, in metres.
double roughnessAllowedFor(const AgentProfile& agent);

/// How far apart two intervals are; negative if they overlap.
constexpr double gapBetween(Interval a, Interval b) { return std::max(a.lo - b.hi, b.lo - a.hi); }

}  // namespace navbake
