// How the things in a plan look, and the key that says what they are.
#pragma once

#include <set>
#include <span>

#include "bake/model/graph.h"

namespace navbake {

/// Shapes of SVG from the origin to `size`, in pixels.
struct Drawing {
  Vec2 size;
  std::string shapes;
};

/// The `style` element for the shapes' classes.
std::string planStyle();

/// Learns what the plans draw, so that it lists nothing else.
class PlanLegend {
 public:
  /// The colours span the heights of `graphs`, which are in the working frame. The key gives heights in `frame`.
  PlanLegend(std::span<const Graph> graphs, const Frame& frame);

  [[nodiscard]] std::string colourAt(double height) const;
  /// A shape with this `class` has been drawn.
  void note(const std::string& style) { styles_.insert(style); }

  /// Each is a sample and its name, one line high.
  [[nodiscard]] std::vector<Drawing> entries() const;

 private:
  [[nodiscard]] Drawing heightRamp() const;

  Frame frame_;
  double lowest_ = 0;
  double range_ = 0;
  std::set<std::string> styles_;
};

}  // namespace navbake
