// The thresholds that the stages of the surface share, in metres unless said otherwise.
#pragma once

#include "bake/geometry/region.h"
#include "bake/model/agent.h"

namespace navbake {

/// Steps and headroom are compared with this much give, which covers a file's rounding.
inline constexpr double kHeightSlack = 0.0005;
/// Two heights of the ground at one place that differ by less than this are the same ground.
inline constexpr double kSameGround = 0.05;

/// The widest gap that an agent steps over. No file is exact enough to do without a little.
inline double crackOf(const AgentProfile& agent) { return std::max(agent.widestGap(), 0.002) + kHeightSlack; }

/// The longest way across the hole where two cracks meet: the diagonal of a square of their width.
inline double crackCrossingOf(const AgentProfile& agent) { return 1.5 * crackOf(agent); }

/// How far dense detail may be moved, always to the safe side.
inline double detailToleranceOf(const AgentProfile& agent) {
  return std::min({0.01, agent.radius / 25, std::max(agent.step / 8, kHeightSlack)});
}

/// Pieces are grown by this before they are united, so that rounding leaves no hairline between them.
inline constexpr double kWeld = 8 * kGridSpacing;
/// Pieces nearer than this touch. Less than two welds, so that touching pieces overlap once grown.
inline constexpr double kContact = 1.5 * kWeld;
/// Stretches of a side shorter than this are rounding, and are ignored.
inline constexpr double kShortest = 4 * kWeld;
/// An obstacle that is thinner seen from above, such as the tip of a spike, is widened so as not to pass for rounding.
inline constexpr double kThinnestObstacle = 3 * kShortest;
/// The outline of united pieces is smoothed by this much, to remove the marks of welding.
inline constexpr double kSmoothing = 2.5 * kWeld;

/// A face whose unit normal has less upward part than this (about 84 degrees) is a wall. A step-high one is only a few
/// centimetres wide, so it never has to be stood on.
inline constexpr double kLeastUpward = 0.1;

/// The share of the radius that may be given up for fewer corners: once round arcs, and once more by simplifying.
inline constexpr double kOutlineShare = 0.1;

}  // namespace navbake
