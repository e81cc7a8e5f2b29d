#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/config/scenario_file.h"
#include "bake/cli/load_options.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/atomic_file.h"
#include "bake/platform/read_file.h"
#include "bake/tools/simulate/simulation.h"
#include "bake/tools/viewer/viewer_page.h"
#include "formats/file/json.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

const char* nameOf(Outcome outcome) {
  return std::array{"arrived", "moving", "stuck"}.at(static_cast<std::size_t>(outcome));
}

Scenario scenarioFrom(const Arguments& arguments) {
  Scenario scenario;
  if (arguments.has("SCENARIO")) {
    if (arguments.has("--agents")) throw InputError("--agents is for a run with no scenario");
    scenario = parseScenario(readFile(arguments.value("SCENARIO"), 16U << 20U), arguments.value("SCENARIO"));
  } else {
    Squad& squad = scenario.squads.emplace_back();
    squad.name = "agent";
    squad.origin = squad.at.origin = arguments.value("GRAPH") + ": ";
    squad.count = wholeNumberFrom(arguments, "--agents", 1, kMostAgents, 200);
    squad.places.resize(1);
  }
  scenario.seed = wholeNumberFrom(arguments, "--seed", 0, 1e15, scenario.seed);
  scenario.seconds = numberFrom(arguments, "--seconds", 0, 86400, scenario.seconds);
  return scenario;
}

Json jsonOfReport(const SimulationReport& report) {
  Json json{{"seconds", rounded(report.seconds)}};
  for (const Outcome outcome : {Outcome::kArrived, Outcome::kMoving, Outcome::kStuck}) {
    json[nameOf(outcome)] = report.countOf(outcome);
  }
  json["actions"] = Json::object();
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) {
    if (report.actions.at(type) > 0) json["actions"][std::string(nameOf(EdgeType(type)))] = report.actions.at(type);
  }
  for (const AgentReport& agent : report.agents) {
    Json& entry = json["agents"].emplace_back(Json{{"name", agent.name},
                                                   {"behaviour", agent.behaviour},
                                                   {"outcome", nameOf(agent.outcome)},
                                                   {"at", jsonOf(agent.place.position)},
                                                   {"sector", agent.place.sector},
                                                   {"seconds", rounded(agent.seconds)},
                                                   {"arrivals", agent.arrivals},
                                                   {"attacks", agent.attacks}});
    if (agent.goal) entry["goal"] = jsonOf(*agent.goal);
    if (!agent.cause.empty()) entry["cause"] = agent.cause;
  }
  return json;
}

void printReport(const SimulationReport& report, std::ostream& out) {
  std::size_t shown = 0;
  for (const AgentReport& agent : report.agents) {
    if (agent.outcome != Outcome::kStuck || ++shown > 20) continue;
    out << inQuotes(agent.name) << " is stuck at " << formatPoint(agent.place.position, 2)
        << (agent.goal ? " on its way to " + formatPoint(*agent.goal, 2) : "") << ": " << agent.cause << "\n";
  }
  std::vector<std::string> actions;
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) {
    if (report.actions.at(type) > 0) {
      actions.push_back(std::to_string(report.actions.at(type)).append(" ").append(nameOf(EdgeType(type))));
    }
  }
  if (!actions.empty()) out << "Actions: " << joined(actions) << "\n";
  out << countOf(report.agents.size(), "agent") << " in " << formatNumber(report.seconds, 1)
      << " s: " << report.countOf(Outcome::kArrived) << " arrived, " << report.countOf(Outcome::kMoving)
      << " still going, " << report.countOf(Outcome::kStuck) << " stuck\n";
}

}  // namespace

int simulateCommand(Words words, const Console& console) {
  Arguments arguments("bake simulate", "Moves agents on a graph, and reports those that get stuck.");
  addGraphArguments(arguments);
  arguments.addOptionalValue("SCENARIO",
                             "A TOML file of agents and their behaviours [they walk between random points]");
  arguments.addValue("--agents", "N", "With no scenario, how many walk [200]");
  arguments.addValue("--seconds", "N", "How long to run [until all have arrived, or 60 if some never will]");
  arguments.addValue("--seed", "N", "Chooses all that is random [1]");
  arguments.addValue("--replay", "FILE", "Write an .html page that plays the run");
  arguments.addValue("--level", "FILE", "Show this level in it");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addOptions(builtInPlugins().infos(), OptionScope::kLevel);
  if (!arguments.parse(words, console.out)) return 0;

  if (arguments.has("--level") && !arguments.has("--replay")) throw InputError("--level is for a run with --replay");
  const Scenario scenario = scenarioFrom(arguments);
  const std::vector<Graph> sectors = chosenSectors(arguments);
  const std::filesystem::path page = arguments.value("--replay");
  std::optional<AtomicFile> file;
  if (arguments.has("--replay")) {
    if (lowerCase(page.extension().string()) != ".html") {
      throw InputError(page.string() + ": a replay's name must end in .html");
    }
    requireReplaceable(page, kViewerPageFile);
    file.emplace(page);
  }
  std::optional<Scene> level;
  if (arguments.has("--level")) {
    const std::string path = arguments.value("--level");
    level = importAsBaked(path, loadOptions(arguments, path, UnknownTables::kSkip).import, sectors[0].frame);
  }
  SimulationReport report = simulate(searchable(sectors, arguments.value("GRAPH")), scenario, file.has_value());
  if (arguments.has("--json")) {
    print(jsonOfReport(report), console.out);
  } else {
    printReport(report, console.out);
  }
  if (file) {
    ViewerContents contents{page.stem().string(), sectors, level ? &*level : nullptr, {}, {}, report.trackInterval};
    for (AgentReport& agent : report.agents) {
      contents.tracks.push_back({agent.name, std::string(agent.behaviour), nameOf(agent.outcome), agent.radius,
                                 std::move(agent.track), std::move(agent.teleports), agent.seconds, agent.cause});
    }
    AtomicFile& output = *file;
    writeViewerPage(contents, [&](std::string_view text) { output.write(text); });
    output.commit();
  }
  return report.countOf(Outcome::kStuck) == 0 ? 0 : 1;
}

}  // namespace navbake
