#include "bake/cli/commands.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/verify_graphs.h"
#include "bake/core/text.h"
#include "formats/file/json.h"

namespace navbake {
namespace {

Json jsonOfVerdict(const Verdict& verdict) {
  Json faults = Json::array();
  for (const Finding& finding : verdict.findings) {
    Json& fault = faults.emplace_back(Json{{"kind", nameOf(finding.kind)}, {"message", finding.message}});
    if (!finding.sector.empty()) fault["sector"] = finding.sector;
    if (finding.node != kNoNode) fault["node"] = finding.node;
    if (finding.at) fault["at"] = jsonOf(*finding.at);
  }
  return {{"method", verdict.method}, {"agent", verdict.agent},   {"nodes", verdict.nodes},
          {"edges", verdict.edges},   {"routes", verdict.routes}, {"faults", faults}};
}

void printVerdict(const Verdict& verdict, std::ostream& out) {
  constexpr std::size_t kMostShown = 20;
  out << verdict.method << " for " << inQuotes(verdict.agent) << ": " << countOf(verdict.nodes, "node") << ", "
      << countOf(verdict.edges, "edge") << " and " << countOf(verdict.routes, "route") << " checked; "
      << (verdict.findings.empty() ? "no fault" : countOf(verdict.findings.size(), "fault")) << "\n";
  for (const Finding& finding : std::span(verdict.findings).first(std::min(kMostShown, verdict.findings.size()))) {
    out << "  " << (verdict.hasSectors && !finding.sector.empty() ? "in " + inQuotes(finding.sector).append(", ") : "")
        << finding.message << "\n";
  }
  if (verdict.findings.size() > kMostShown) out << "  and more, which --json lists\n";
}

}  // namespace

int verifyCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  Arguments arguments("bake verify",
                      "Replays a graph against its level, and checks that it is fresh and has the config's routes.");
  arguments.addValues("FILES", "LEVEL... GRAPH");
  arguments.addSwitch("--strict",
                      "Take a setting that is not given as the default, even if a flag gave it to the bake");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addOptions(registry.infos(), OptionScope::kInput);
  if (!arguments.parse(words, console.out)) return 0;

  const std::vector<std::string> names = arguments.values("FILES");
  const std::vector<std::filesystem::path> levels(names.begin(), names.end() - (names.size() > 1 ? 1 : 0));
  const std::vector<Verdict> verdicts =
      verifyGraphs({levels, names.back(), arguments.has("--strict")}, arguments, registry, console.err);
  const bool sound = std::ranges::all_of(verdicts, [](const Verdict& verdict) { return verdict.findings.empty(); });
  if (arguments.has("--json")) {
    print({{"ok", sound}, {"graphs", listOf(verdicts, jsonOfVerdict)}}, console.out);
  } else {
    for (const Verdict& verdict : verdicts) printVerdict(verdict, console.out);
  }
  return sound ? 0 : 1;
}

}  // namespace navbake
