#include "bake/core/text.h"
#include "bake/tools/compare/report/columns.h"
#include "bake/tools/compare/report/comparison_report.h"
#include "bake/tools/viewer/plan_panel.h"
#include "bake/tools/viewer/svg_text.h"
#include "formats/graph/xml_text.h"

namespace navbake {
namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Navigation methods compared</title>
<style>
body{font:15px/1.45 system-ui,sans-serif;color:#212529;margin:2em auto;max-width:84em;padding:0 1em}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.3em .7em;text-align:right;border-bottom:1px solid #dee2e6}
th:first-child,td:first-child{text-align:left}
.note{color:#5c677d;font-size:13px}
.failed{color:#c92a2a}
.row{display:flex;flex-wrap:wrap;gap:1.5em;margin:1.5em 0}
figure{margin:0}
figcaption{font-weight:600}
summary{font-weight:600;font-size:17px;cursor:pointer;overflow-wrap:anywhere}
.plans .legend{display:flex;flex-wrap:wrap;gap:2px 14px;padding:6px 0}
.plans .legend{position:sticky;top:0;background:#fff;border-bottom:1px solid #dee2e6;margin-bottom:1em}
.plans .row{margin-top:.5em}
.plans figure{flex:0 1 auto;max-width:max(20em,50% - .75em)}
.plans .plan{display:block;max-width:100%;height:auto}
.plot text{font:12px system-ui,sans-serif}
</style>
)";

constexpr std::array kSeriesColours{"#1f4e9c", "#d9480f", "#087f5b", "#7b2fbe", "#e8a000", "#5c677d"};
constexpr std::size_t kMostDrawn = 60000;  // edges of one method; more would choke a browser
constexpr double kPanel = 610;             // pixels, so that two fit across the page

/// `attributes` and `inside` are markup, so a user's text in them must have been escaped.
std::string element(const std::string& tag, const std::string& attributes, const std::string& inside) {
  return "<" + tag + (attributes.empty() ? "" : " ") + attributes + ">" + inside + "</" + tag + ">\n";
}

std::string colourAt(std::size_t series) { return kSeriesColours.at(series % kSeriesColours.size()); }

std::string textAt(double x, double y, const std::string& words, const char* anchor = "start") {
  return element("text",
                 "x=\"" + formatNumber(x, 1) + "\" y=\"" + formatNumber(y, 1) + "\" text-anchor=\"" + anchor + "\"",
                 escapeXml(words));
}

std::string plot(const std::string& caption, double height, const std::string& shapes) {
  return element(
      "figure", "",
      element("figcaption", "", caption) +
          element("svg", R"(class="plot" role="img" width="296" height=")" + formatNumber(height, 0) + "\"", shapes));
}

std::string barsOf(const LevelResult& level, std::string_view figure, const std::string& caption) {
  const Column& column = *std::ranges::find(kColumns, figure, [](const Column& known) { return known.figure; });
  const auto valueOf = [&](const MethodResult& method) { return method.figure(column.figure).value_or(0); };
  const double most = std::max(valueOf(*std::ranges::max_element(level.methods, {}, valueOf)), 1e-9);
  std::string shapes;
  for (std::size_t i = 0; i < level.methods.size(); ++i) {
    const double top = 6 + 24 * static_cast<double>(i);
    const double width = 160 * valueOf(level.methods[i]) / most;
    const std::string box = R"(x="75" height="16" y=")" + formatNumber(top, 0) + "\" width=\"" +
                            formatNumber(width, 1) + "\" fill=\"" + colourAt(i) + "\"";
    shapes.append(textAt(0, top + 12, level.methods[i].method)).append(element("rect", box, ""));
    shapes += textAt(80 + width, top + 12, cellOf(column, level.methods[i]));
  }
  return plot(caption, 12 + 24 * static_cast<double>(level.methods.size()), shapes);
}

/// Each method's paths in order of their ratio to the shortest, in the colours of the bars.
std::string ratioCurvesOf(const LevelResult& level) {
  double worst = 1.02;
  for (const MethodResult& method : level.methods) {
    worst = std::max(worst, method.ratios.empty() ? 0 : method.ratios.back());
  }
  std::string shapes = R"(<path d="M40 8V118H295" fill="none" stroke="#adb5bd"/>)" + textAt(36, 120, "1.00", "end") +
                       textAt(36, 14, formatNumber(worst, 2), "end") + textAt(40, 134, "best path") +
                       textAt(295, 134, "worst path", "end");
  for (std::size_t i = 0; i < level.methods.size(); ++i) {
    const std::vector<double>& ratios = level.methods[i].ratios;
    std::string line = R"(fill="none" stroke-width="1.5" stroke=")" + colourAt(i).append("\" points=\"");
    for (std::size_t k = 0; k <= 255 && !ratios.empty(); ++k) {
      const double share = (std::max(ratios[k * (ratios.size() - 1) / 255], 1.0) - 1) / (worst - 1);
      line.append(std::to_string(40 + k)).append(",").append(formatNumber(118 - 110 * share, 1)) += ' ';
    }
    shapes += element("polyline", line + '"', "");
  }
  return plot("Length over the shortest", 140, shapes);
}

std::string htmlTableOf(const LevelResult& level, const Comparison* baseline) {
  std::string cells = element("th", "", "method");
  for (const Column& column : kColumns) cells += element("th", "", column.heading);
  std::string rows = element("tr", "", cells);
  for (const MethodResult& method : level.methods) {
    cells = element("td", method.failures.empty() && method.error.empty() ? "" : R"(class="failed")",
                    escapeXml(method.method));
    for (const Column& column : kColumns) {
      cells += element("td", "", cellOf(column, method, earlierResultOf(level, method, baseline)));
    }
    rows += element("tr", "", cells);
  }
  std::string types;
  for (const MethodResult& method : level.methods) {
    types.append(escapeXml(method.method)).append(": ").append(edgeTypesOf(method)) += "<br>";
  }
  return element("table", "", rows) + element("p", R"(class="note")", types);
}

std::string figuresOf(const Storey& storey, std::span<const Graph> graphs, PlanLegend& legend) {
  std::string figures;
  for (const std::span<const Graph> sectors : levelsOf(graphs)) {
    const Drawing panel = drawPanel(storey, sectors, nullptr, kPanel, legend);
    figures += element("figure", "",
                       element("figcaption", "", escapeXml(sectors[0].method)) + svgPlan(panel.size, panel.shapes));
  }
  return element("div", R"(class="row")", figures);
}

/// A legend, and then for each storey the methods' plans side by side. Empty if no method has kept its graphs.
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

}  // namespace

std::string comparisonAsHtml(const Comparison& comparison, const Comparison* baseline) {
  std::string page =
      kHead + planStyle() + "</head><body>\n<h1>Navigation methods compared</h1>\n" +
      element("p", comparison.passes() ? "" : R"(class="failed")", element("strong", "", verdictOf(comparison)));
  for (const std::string& error : comparison.errors) page += element("p", R"(class="failed")", escapeXml(error));
  for (const std::string& note : comparison.notes) page += element("p", "", escapeXml(note));
  for (const LevelResult& level : comparison.levels) {
    page += element("h2", "", escapeXml(titleOf(level)));
    for (const std::string& problem : problemsOf(level)) page += element("p", R"(class="failed")", escapeXml(problem));
    if (level.methods.empty()) continue;
    page.append(element("p", "", escapeXml(adviceOf(level))));
    page.append(htmlTableOf(level, baseline)).append(element("p", R"(class="note")", kColumnsNote));
    std::string plots = barsOf(level, "nodes", "Nodes");
    plots.append(barsOf(level, "bake_seconds", "Bake time, s"))
        .append(barsOf(level, "query_microseconds", "Query time, &#181;s"));
    page.append(element("div", R"(class="row")", plots.append(ratioCurvesOf(level)))).append(plansAsHtml(level));
  }
  return page + "</body></html>\n";
}

}  // namespace navbake
