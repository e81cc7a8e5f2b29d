#include "bake/cli/verify_graphs.h"

#include "bake/cli/chosen_graph.h"
#include "bake/cli/load_options.h"
#include "bake/core/parallel.h"
#include "bake/pipeline/bake_scene.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

/// Those that the config and the flags ask for and the file lacks. A choice that a flag made at the bake still holds.
std::vector<Verdict> missingGraphs(const std::vector<std::vector<Graph>>& baked, const BakeSettings& settings,
                                   const Arguments& arguments, bool strict) {
  const Graph& first = baked[0][0];
  const RecordedFlags recorded(first, arguments);
  const auto asks = [&](const std::string& flag) {
    return strict || arguments.has("--" + flag) || !recorded.has(flag);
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

}  // namespace

std::vector<Verdict> verifyGraphs(const VerifyJob& job, const Arguments& arguments, const Registry& registry,
                                  std::ostream& warnings) {
  const std::vector<std::vector<Graph>> baked = levelsIn(readGraphsOfMap(job.graphs), arguments, job.graphs);
  const auto optionsFor = [&](const Graph& graph) {
    const RecordedFlags recorded(graph, arguments);
    return loadOptions(arguments, job.levels[0], UnknownTables::kSkip, job.strict ? nullptr : &recorded);
  };
  const LoadedOptions first = optionsFor(baked[0][0]);
  requireKnownMethods(first.routes, registry);
  std::vector<Verdict> verdicts = missingGraphs(baked, first.bake, arguments, job.strict);
  runWithThreads(first.threads, [&] {
    const Scene scene = importWithWarnings(job.levels, first, warnings);
    for (const std::vector<Graph>& sectors : baked) {
      NavGraph graph = searchable(sectors, job.graphs);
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
  return verdicts;
}

}  // namespace navbake
