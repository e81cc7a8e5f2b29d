#include "bake/tools/compare/report/comparison_plans.h"

#include "bake/tools/compare/report/html_element.h"
#include "bake/tools/viewer/plan_panel.h"
#include "bake/tools/viewer/svg_text.h"
#include "formats/graph/xml_text.h"

namespace navbake {
namespace {

constexpr std::size_t kMostDrawn = 60000;  // edges of one method; more would choke a browser
constexpr double kPanel = 610;             // pixels, so that two fit across the page

std::string figuresOf(const Storey& storey, std::span<const Graph> graphs, PlanLegend& legend) {
  std::string figures;
  for (const std::span<const Graph> sectors : levelsOf(graphs)) {
    const Drawing panel = drawPanel(storey, sectors, nullptr, kPanel, legend);
    figures += element("figure", "",
                       element("figcaption", "", escapeXml(sectors[0].method)) + svgPlan(panel.size, panel.shapes));
  }
  return element("div", R"(class="row")", figures);
}

}  // namespace

std::string plansAsHtml(const LevelResult& level) {
  std::string notes;
  std::vector<Graph> graphs;
  Frame frame;
  for (const MethodResult& method : level.methods) {
    if (method.graphs.empty()) continue;
    if (method.figures.at("edges") > kMostDrawn) {
      notes += element("p", R"(class="note")",
                       escapeXml(method.method) + " has too many edges to draw here; use bake view.");
      continue;
    }
    frame = method.graphs[0].frame;
    for (const Graph& graph : method.graphs) graphs.push_back(inFrame(graph, kWorkingFrame));
  }
  if (graphs.empty()) return notes;

  PlanLegend legend(graphs, frame);
  std::string plans;
  for (const Storey& storey : storeysOf(graphs, graphs[0].agent.name, frame, Floors::kApart)) {
    const std::string heading = storey.name.empty() ? "Plans" : "Plans of " + escapeXml(storey.name);
    plans += element("details", "open", element("summary", "", heading) + figuresOf(storey, graphs, legend));
  }
  std::string key;
  for (const Drawing& entry : legend.entries()) key += svgPlan(entry.size, entry.shapes);
  return notes + element("div", R"(class="plans")", element("div", R"(class="legend")", key) + plans);
}

}  // namespace navbake
