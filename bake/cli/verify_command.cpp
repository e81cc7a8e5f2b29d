#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/cli/load_plugins.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/tools/verify/verify.h"
#include "formats/file/json.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

/// Of one method and agent.
struct Verdict {
  std::string method;
  std::string agent;
  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::size_t routes = 0;
  bool hasSectors = false;
  std::vector<Finding> findings;
};

/// Those that the config and the flags ask for and the file lacks. A choice that a flag made at the bake still holds.
std::vector<Verdict> missingGraphs(const std::vector<std::vector<Graph>>& baked, const BakeSettings& settings,
                                   const Arguments& arguments) {
  const Graph& first = baked[0][0];
  const RecordedFlags recorded(first, arguments);
  const auto asks = [&](const std::string& flag) {
    return arguments.has("--strict") || arguments.has("--" + flag) || !recorded.has(flag);
  };
  // No profile can have been chosen for a bake that had no config.
  const bool asksAgents = asks("agent") || (!recorded.areKnown() && first.agent.name == AgentProfile{}.name);
  std::vector<Verdict> verdicts;
  for (const AgentProfile& agent : asksAgents ? agentsOf(settings) : std::span(&first.agent, 1)) {
    for (const std::string& method : asks("method") ? std::span(settings.methods) : std::span(&first.method, 1)) {
      const auto isIt = [&](const std::vector<Graph>& level) {
        return level[0].method == method && level[0].agent.name == agent.name;
      };
      if (std::ranges::any_of(baked, isIt)) continue;
      verdicts.push_back(
          {.method = method, .agent = agent.name, .findings = {{Finding::Kind::kStale, "the file lacks this graph"}}});
    }
  }
  return verdicts;
}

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
  const std::vector<Option> known = allOptions(registry.infos());
  const std::vector<Option> flags = inputOptions(known);
  Arguments arguments("bake verify",
                      "Replays a graph against its level, and checks that it is fresh and has the config's routes.");
  arguments.addValues("FILES", "LEVEL... GRAPH");
  arguments.addSwitch("--strict",
                      "Take a setting that is not given as the default, even if a flag gave it to the bake");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addOptions(flags);
  if (!arguments.parse(words, console.out)) return 0;

  const std::vector<std::string> names = arguments.values("FILES");
  const std::vector<std::filesystem::path> levels(names.begin(), names.end() - (names.size() > 1 ? 1 : 0));
  const std::vector<std::vector<Graph>> baked = levelsIn(readGraphsOfMap(names.back()), arguments, names.back());
  const auto optionsFor = [&](const Graph& graph) {
    const RecordedFlags recorded(graph, arguments);
    return loadOptions(arguments, levels[0], known, flags, UnknownTables::kSkip,
                       arguments.has("--strict") ? nullptr : &recorded);
  };
  const LoadedOptions first = optionsFor(baked[0][0]);
  requireKnownMethods(first.routes, registry);
  std::vector<Verdict> verdicts = missingGraphs(baked, first.bake, arguments);
  runWithThreads(first.threads, [&] {
    const Scene scene = importWithWarnings(levels, first, console.err);
    for (const std::vector<Graph>& sectors : baked) {
      NavGraph graph = searchable(sectors, names.back());
      const LoadedOptions options = optionsFor(sectors[0]);
      RouteFindings routes = checkRoutes(options.routes, graph, scene, options.bake);
      Verdict& verdict = verdicts.emplace_back(Verdict{graph.method(), graph.agent().name, graph.nodeCount(),
                                                       graph.edgeCount(), routes.checked, sectors.size() > 1,
                                                       findStaleness(sectors[0], scene, options.bake, registry)});
      const std::string& agent = graph.agent().name;
      if (RecordedFlags(sectors[0], arguments).areKnown() && agent != AgentProfile{}.name &&
          std::ranges::count(options.bake.agents, agent, &AgentProfile::name) == 0 && options.agentNames.empty()) {
        verdict.findings.push_back({Finding::Kind::kStale, "it is stale: the config no longer has this agent"});
      }
      if (graph.nodeCount() == 0) verdict.findings.push_back({Finding::Kind::kNode, "it has no nodes"});
      append(verdict.findings, std::move(routes.findings));
      append(verdict.findings, replayGraphs(sectors, Solids(scene, graph.agent())));
    }
  });
  const bool sound = std::ranges::all_of(verdicts, [](const Verdict& verdict) { return verdict.findings.empty(); });
  if (arguments.has("--json")) {
    Json json{{"ok", sound}, {"graphs", Json::array()}};
    for (const Verdict& verdict : verdicts) json["graphs"].push_back(jsonOfVerdict(verdict));
    print(json, console.out);
  } else {
    for (const Verdict& verdict : verdicts) printVerdict(verdict, console.out);
  }
  return sound ? 0 : 1;
}

}  // namespace navbake
