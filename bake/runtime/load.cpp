#include "bake/runtime/load.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"
#include "formats/graph/read_graph.h"

namespace navbake {
namespace {

template <class Read>
Result<NavGraph> loadFrom(Read read, const GraphChoice& choice, const std::string& source) {
  try {
    const Result<std::vector<Graph>> sectors = chooseGraphs(parseGraphs(read(), source), choice);
    if (!sectors) return Failure{source + ": " + sectors.error()};
    Result<NavGraph> graph = NavGraph::of(*sectors);
    return graph ? std::move(graph) : Failure{source + ": " + graph.error()};
  } catch (const InputError& error) {
    return Failure{error.what()};
  } catch (const std::bad_alloc&) {
    return Failure{source + ": there is not enough memory to load it"};
  }
}

}  // namespace

Result<NavGraph> loadGraph(const std::filesystem::path& path, const GraphChoice& choice) {
  const std::u8string name = path.u8string();
  return loadFrom([&] { return readFile(path); }, choice, {name.begin(), name.end()});
}

Result<NavGraph> loadGraphFromMemory(std::string_view bytes, const GraphChoice& choice, const std::string& source) {
  return loadFrom([&] { return std::string(bytes); }, choice, source);
}

Result<std::vector<Graph>> chooseGraphs(std::vector<Graph> graphs, const GraphChoice& choice) {
  const auto first = std::ranges::find_if(graphs, [&](const Graph& graph) {
    return (choice.method.empty() || graph.method == choice.method) &&
           (choice.agent.empty() || graph.agent.name == choice.agent);
  });
  if (first == graphs.end()) {
    std::vector<std::string> known;
    for (const auto level : levelsOf(graphs)) {
      known.push_back(inQuotes(level[0].method).append(" for ").append(inQuotes(level[0].agent.name)));
    }
    return Failure{"has no graph of that method and agent; it has " + joined(known)};
  }
  std::erase_if(graphs, [method = first->method, agent = first->agent.name](const Graph& graph) {
    return graph.method != method || graph.agent.name != agent;
  });
  return graphs;
}

}  // namespace navbake
