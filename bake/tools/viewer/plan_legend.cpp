#include "bake/tools/viewer/plan_legend.h"

#include <array>

#include "bake/core/text.h"
#include "bake/tools/viewer/colours.h"
#include "bake/tools/viewer/storeys.h"
#include "bake/tools/viewer/svg_text.h"

namespace navbake {
namespace {

// In pixels.
constexpr double kSample = 22;
constexpr double kMiddle = kLineHeight / 2;

/// The classes and their names.
using Names = std::vector<std::pair<std::string, std::string>>;

std::string block(double left, double right, std::string_view attributes) {
  const std::array<Vec2, 4> corners{
      {{left, kMiddle - 6}, {right, kMiddle - 6}, {right, kMiddle + 6}, {left, kMiddle + 6}}};
  return svgShape("polygon", corners, attributes);
}

Drawing entryOf(const std::string& sample, double width, std::string_view name) {
  return {{width + 6 + widthOfLabel(name), kLineHeight}, sample + svgLabel({width + 6, kMiddle + 5}, name)};
}

}  // namespace

std::string planStyle() {
  std::string style = R"(<style>
.plan text{font:14px sans-serif;fill:#212529}
.plan polyline{fill:none;stroke-linecap:round}
.plan polygon{stroke-linejoin:round}
.plan circle{fill:#212529}
.level{fill:#e9ecef;stroke:#e9ecef;stroke-width:.5}
.below{fill:#d5dae0;stroke:#d5dae0;stroke-width:.5}
.water{fill:#a5d8ff;stroke:#a5d8ff;stroke-width:.5}
.fixture{fill:currentColor;stroke:currentColor;stroke-width:3}
.ground{stroke:currentColor;stroke-width:.5}
.area{stroke:#fff;stroke-width:.8}
.wall,.scale{stroke:#212529;stroke-width:1.6}
.ledge{stroke:#868e96;stroke-width:1.2}
.low{opacity:.45}
.edge{stroke:currentColor;stroke-width:1.1}
.head{stroke:currentColor;stroke-width:2}
)";
  style.append(".cover{stroke-width:2.5;stroke:").append(kCoverColour) += '}';
  for (const EdgeTypeInfo& info : kEdgeTypes) {
    style.append(".").append(info.name).append("{color:").append(info.colour) += '}';
  }
  return style + "</style>\n";
}

PlanLegend::PlanLegend(std::span<const Graph> graphs, const Frame& frame) : frame_(frame) {
  constexpr double kLeastRange = 2;  // metres, so that the bumps of a flat level do not take all the colours
  Box3 bounds;
  for (const Graph& graph : graphs) {
    for (const Node& node : graph.nodes) {
      if (!node.inAir) bounds.add(node.position);
    }
  }
  if (bounds.empty()) bounds.add({});
  lowest_ = bounds.lo.z;
  range_ = std::max(bounds.size().z, kLeastRange);
}

std::string PlanLegend::colourAt(double height) const {
  return "rgb(" + formatPoint(groundColourAt(std::clamp((height - lowest_) / range_, 0.0, 1.0)), 0) + ")";
}

Drawing PlanLegend::heightRamp() const {
  constexpr int kSteps = 5;
  constexpr double kStep = 10;  // pixels
  std::string ramp;
  for (int i = 0; i < kSteps; ++i) {
    ramp += block(kStep * i, kStep * (i + 1), "fill=\"" + colourAt(lowest_ + range_ * i / (kSteps - 1)) + "\"");
  }
  return entryOf(
      ramp, kStep * kSteps,
      "ground at heights " + formatHeight(lowest_, frame_) + " to " + formatHeight(lowest_ + range_, frame_));
}

std::vector<Drawing> PlanLegend::entries() const {
  const Names blocks{{"below", "a lower floor"},
                     {"level", "the level"},
                     {"water", "water"},
                     {"fixture door", "door or movable object"},
                     {"fixture ladder", "ladder object"},
                     {"fixture rope", "rope object"}};
  Names lines{{"wall", "wall"}, {"ledge", "ledge"}, {"cover", "full cover"}, {"cover low", "low cover"}};
  for (const EdgeTypeInfo& info : kEdgeTypes) lines.emplace_back("edge " + std::string(info.name), info.name);

  std::vector<Drawing> entries{heightRamp()};
  for (const auto& [style, name] : blocks) {
    if (styles_.contains(style)) {
      entries.push_back(entryOf(block(2, kSample, "class=\"" + style + "\""), kSample, name));
    }
  }
  entries.push_back(entryOf(svgDot({4, kMiddle}, 3, "node"), 8, "node"));
  const std::array<Vec2, 2> line{{{2, kMiddle}, {kSample, kMiddle}}};
  for (const auto& [style, name] : lines) {
    if (!styles_.contains(style)) continue;
    const std::string sample = svgShape("polyline", line, "class=\"" + style + R"(" style="stroke-width:3")");
    entries.push_back(entryOf(sample, kSample, name));
  }
  return entries;
}

}  // namespace navbake
