#include "bake/tools/viewer/plan_svg.h"

#include <algorithm>
#include <map>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/tools/viewer/plan_panel.h"
#include "bake/tools/viewer/svg_text.h"

namespace navbake {
namespace {

// In pixels.
constexpr double kPanel = 900;
constexpr double kMargin = 20;
constexpr double kLeastColumn = 480;

std::string titleOf(std::span<const Graph> sectors) {
  std::size_t nodes = 0;
  std::size_t edges = 0;
  for (const Graph& graph : sectors) {
    nodes += graph.nodes.size();
    edges += edgeCount(graph);
  }
  const std::string where = sectors.size() == 1 ? "sector " + sectors[0].sector : countOf(sectors.size(), "sector");
  return sectors[0].method + ", " + where + ", agent " + sectors[0].agent.name + ": " + countOf(nodes, "node") + ", " +
         countOf(edges, "edge");
}

/// Under its titles, each of which begins a line.
Drawing titled(const Drawing& panel, std::span<const std::string> titles) {
  Drawing whole{{std::max(panel.size.x, kLeastColumn), 0}, ""};
  for (const std::string& title : titles) {
    for (const std::string& line : linesOfLabel(title, whole.size.x)) {
      whole.size.y += kLineHeight;
      whole.shapes += svgLabel({0, whole.size.y - 4}, line);
    }
  }
  whole.shapes += svgMoved({0, whole.size.y + 6}, panel.shapes);
  whole.size.y += 6 + panel.size.y;
  return whole;
}

/// From left to right like words, in rows of at most `width`.
Drawing inRows(std::span<const Drawing> parts, double width, Vec2 gap) {
  Drawing whole;
  Vec2 at;
  for (const Drawing& part : parts) {
    if (at.x > 0 && at.x + part.size.x > width) at = {0, whole.size.y + gap.y};
    whole.shapes += svgMoved(at, part.shapes);
    whole.size = {std::max(whole.size.x, at.x + part.size.x), std::max(whole.size.y, at.y + part.size.y)};
    at.x += part.size.x + gap.x;
  }
  return whole;
}

}  // namespace

std::string plansAsSvg(std::span<const Graph> graphs, const Scene* level, Floors floors) {
  const Frame frame = graphs.empty() ? Frame{} : graphs[0].frame;
  const auto working = listOf(graphs, [&](const Graph& graph) { return inFrame(graph, kWorkingFrame); });

  PlanLegend legend(working, frame);
  std::map<std::string, std::vector<Storey>> storeys;  // by agent
  std::vector<Drawing> panels;
  for (const std::span<const Graph> sectors : levelsOf(working)) {
    const std::string& agent = sectors[0].agent.name;
    if (!storeys.contains(agent)) storeys[agent] = storeysOf(working, agent, frame, floors);
    for (const Storey& storey : storeys[agent]) {
      panels.push_back(
          titled(drawPanel(storey, sectors, level, kPanel, legend), std::array{titleOf(sectors), storey.name}));
    }
  }
  const double columns = std::ceil(std::sqrt(static_cast<double>(panels.size())));
  const Drawing plans = inRows(panels, columns * (kPanel + kMargin), {kMargin, kMargin});
  const Drawing key = inRows(legend.entries(), plans.size.x, {kMargin, 4});
  const Drawing sheet = inRows(std::array{key, plans}, 0, {0, kMargin});
  return svgPlan(
      sheet.size + Vec2{kMargin, kMargin} * 2,
      planStyle() + R"(<rect width="100%" height="100%" fill="#fff"/>)" + svgMoved({kMargin, kMargin}, sheet.shapes));
}

}  // namespace navbake
