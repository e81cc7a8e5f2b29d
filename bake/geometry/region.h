// Areas of the plan with holes, and Boolean operations on them. Corners lie on a fine grid, so rounding cannot upset
// them.
#pragma once

#include <span>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/core/ring.h"

namespace navbake {

/// Outer rings run counter-clockwise and holes clockwise, so the area is always on the left.
using Region = std::vector<Ring>;

struct Segment {
  Vec2 from;
  Vec2 to;
};

/// The grid's spacing in metres: about 0.015 mm, and a power of two so that a double holds each grid point exactly.
inline constexpr double kGridSpacing = 0x1p-16;

inline double snapped(double value) { return std::rint(value / kGridSpacing) * kGridSpacing; }
inline Vec2 snapped(Vec2 p) { return {snapped(p.x), snapped(p.y)}; }

/// The area that `kept` winds round a positive number of times, less that which `removed` does. Rings may cross.
/// Throws if Clipper fails, which it does when memory runs out.
Region subtract(const Region& kept, const Region& removed);

/// Joins the sides of closed rings into new rings, after dropping each pair of sides that run opposite ways between
/// the same two points. The winding number of every point stays the same.
Region linkSides(std::span<const Segment> sides);

/// Drops corners that lie within `tolerance` of the outline that remains, on either side, and rings that collapse.
Region smoothed(const Region& region, double tolerance);

/// Every side of every ring, in order.
std::vector<Segment> sidesOf(const Region& region);
BoxTree treeOf(const std::vector<Segment>& sides);
Box2 boundsOf(const Region& region);
Ring ringOf(const Box2& box);

}  // namespace navbake
