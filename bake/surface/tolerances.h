// Every threshold of the surface, in metres unless said otherwise.
#pragma once

#include "bake/geometry/region.h"

namespace navbake {

/// Steps and headroom are compared with this much give, which covers a file's rounding.
inline constexpr double kHeightSlack = 0.0005;
/// The widest gap that an agent steps over.
inline constexpr double kCrack = 0.05 + kHeightSlack;
/// The longest way across the hole where two cracks meet: the diagonal of a square of their width.
inline constexpr double kCrackCrossing = 0.075;

/// Pieces are grown by this before they are united, so that rounding leaves no hairline between them.
inline constexpr double kWeld = 8 * kGridSpacing;
/// Pieces nearer than this touch. Less than two welds, so that touching pieces overlap once grown.
inline constexpr double kContact = 1.5 * kWeld;
/// Stretches of a side shorter than this are rounding, and are ignored.
inline constexpr double kShortest = 4 * kWeld;
/// The outline of united pieces is smoothed by this much, to remove the marks of welding.
inline constexpr double kSmoothing = 2.5 * kWeld;

/// A face whose unit normal has less upward part than this (about 84 degrees) is a wall. A step-high one is no wider
/// than a crack, so it never has to be stood on.
inline constexpr double kLeastUpward = 0.1;

/// The share of the radius that may be given up for fewer corners: once round arcs, and once more by simplifying.
inline constexpr double kOutlineShare = 0.1;

}  // namespace navbake
