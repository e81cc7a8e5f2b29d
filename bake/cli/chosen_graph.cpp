#include "bake/cli/chosen_graph.h"

#include "bake/cli/output_guard.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"
#include "bake/runtime/load.h"
#include "formats/file/container.h"
#include "formats/graph/pack_header.h"
#include "formats/map/map_file.h"
#include "formats/scene/import_scene.h"

namespace navbake {

void addGraphArguments(Arguments& arguments, const std::string& methodHelp) {
  arguments.addValue("GRAPH", "", "A graph file, a pack, or a map with graphs in it");
  arguments.addValue("--method", "NAME", methodHelp);
  arguments.addValue("--agent", "NAME", "Likewise");
}

std::vector<Graph> chosenSectors(const Arguments& arguments) {
  const std::string file = arguments.value("GRAPH");
  auto sectors = chooseGraphs(readGraphsOfMap(file), {arguments.value("--method"), arguments.value("--agent")});
  if (!sectors) throw InputError(file + ": " + sectors.error());
  return *std::move(sectors);
}

NavGraph searchable(std::span<const Graph> sectors, const std::string& source) {
  Result<NavGraph> graph = NavGraph::of(sectors);
  if (!graph) throw InputError(source + ": " + graph.error());
  return *std::move(graph);
}

NavGraph chosenGraph(const Arguments& arguments) {
  const std::string file = arguments.value("GRAPH");
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error) || !isPack(readStartOf(file, kPackStartSize))) {
    return searchable(chosenSectors(arguments), file);
  }
  Result<NavGraph> graph =
      loadGraph(std::filesystem::path(file), {arguments.value("--method"), arguments.value("--agent")});
  if (!graph) throw InputError(graph.error());
  return *std::move(graph);
}

std::vector<std::vector<Graph>> levelsIn(std::vector<Graph> graphs, const Arguments& arguments,
                                         const std::string& source) {
  const auto allows = [&](const char* flag, const std::string& name) {
    return !arguments.has(flag) || std::ranges::count(arguments.values(flag), name) > 0;
  };
  std::vector<std::vector<Graph>> levels;
  for (Graph& graph : graphs) {
    if (!allows("--method", graph.method) || !allows("--agent", graph.agent.name)) continue;
    const auto own = std::ranges::find_if(levels, [&](const std::vector<Graph>& level) {
      return level[0].method == graph.method && level[0].agent.name == graph.agent.name;
    });
    (own == levels.end() ? levels.emplace_back() : *own).push_back(std::move(graph));
  }
  if (levels.empty()) throw InputError(source + ": has no graph of that method and agent");
  return levels;
}

double numberFrom(const Arguments& arguments, const std::string& flag, double least, double most, double otherwise) {
  if (!arguments.has(flag)) return otherwise;
  const auto value = parseNumber(arguments.value(flag));
  if (!value || *value < least || *value > most) {
    throw InputError(flag + ": " + inQuotes(arguments.value(flag)) + " is not a number from " + formatNumber(least) +
                     " to " + formatNumber(most));
  }
  return *value;
}

std::uint64_t wholeNumberFrom(const Arguments& arguments, const std::string& flag, double least, double most,
                              std::uint64_t otherwise) {
  const double number = numberFrom(arguments, flag, least, most, static_cast<double>(otherwise));
  if (number != std::floor(number)) {
    throw InputError(flag + ": " + inQuotes(arguments.value(flag)) + " is not a whole number");
  }
  return static_cast<std::uint64_t>(number);
}

std::filesystem::path outputBeside(const Arguments& arguments, const std::filesystem::path& input, const char* ending,
                                   const OutputKind& kind) {
  std::filesystem::path output = arguments.value("--output");
  if (output.empty()) {
    output = fileOfMap(input).replace_extension();
    if (output.extension() == ".nav") output.replace_extension();
    output += ending;
  }
  requireNotInput(output, fileOfMap(input), {});
  const std::string extension = lowerCase(output.extension().string());
  if (isMeshFile(output) || extension == ".xml" || (extension == ".navpack" && extension != ending)) {
    throw InputError(output.string() + ": is named like a level or a graph of another form; choose another output");
  }
  requireReplaceable(output, kind);
  return output;
}

}  // namespace navbake
