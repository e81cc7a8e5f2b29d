#include <algorithm>

#include "bake/cli/arguments.h"
#include "bake/cli/commands.h"
#include "bake/cli/json.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/runtime/path_finder.h"
#include "formats/file/queries.h"
#include "formats/file/read_file.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

std::vector<Query> queriesOf(const Arguments& arguments) {
  const bool single = arguments.has("--from") && arguments.has("--to");
  if (arguments.has("--queries") && !arguments.has("--from") && !arguments.has("--to")) {
    return parseQueries(readFile(arguments.value("--queries")), arguments.value("--queries"));
  }
  if (!single || arguments.has("--queries")) {
    throw InputError("give either --from=X,Y,Z and --to=X,Y,Z, or --queries FILE");
  }
  return {{pointFrom(arguments.value("--from"), "--from"), pointFrom(arguments.value("--to"), "--to")}};
}

/// The sectors of the first method and agent that are asked for. In a map they need not follow each other.
std::vector<Graph> chosenGraphs(std::vector<Graph> graphs, const Arguments& arguments) {
  const auto first = std::ranges::find_if(graphs, [&](const Graph& graph) {
    const auto allows = [&](const char* flag, const std::string& value) {
      return !arguments.has(flag) || arguments.value(flag) == value;
    };
    return allows("--method", graph.method) && allows("--agent", graph.agent.name);
  });
  if (first == graphs.end()) {
    std::vector<std::string> known;
    for (const auto level : levelsOf(graphs)) {
      known.push_back(inQuotes(level[0].method).append(" for ").append(inQuotes(level[0].agent.name)));
    }
    throw InputError(arguments.value("GRAPH") + ": has no graph of that method and agent; it has " + joined(known));
  }
  std::erase_if(graphs, [method = first->method, agent = first->agent.name](const Graph& graph) {
    return graph.method != method || graph.agent.name != agent;
  });
  return graphs;
}

std::string sectorFrom(const std::string& flag, const std::vector<Graph>& graphs, const Arguments& arguments) {
  std::vector<std::string> names;
  names.reserve(graphs.size());
  for (const Graph& graph : graphs) names.push_back(graph.sector);
  std::string name = arguments.value(flag);
  if (!name.empty() && std::ranges::find(names, name) == names.end()) {
    throw InputError(flag + ": there is no sector " + inQuotes(name) + suggestion(name, names));
  }
  return name;
}

Json jsonOf(const std::optional<Path>& path) {
  Json json{{"found", path.has_value()}, {"length", nullptr},        {"cost", nullptr},
            {"points", Json::array()},   {"actions", Json::array()}, {"sectors", Json::array()}};
  if (!path) return json;
  json["length"] = rounded(path->length);
  json["cost"] = rounded(path->cost);
  for (const Vec3 point : path->points) json["points"].push_back(navbake::jsonOf(point));
  for (const auto& [first, name] : path->sectors) json["sectors"].push_back({{"name", name}, {"from", first}});
  for (const auto& [edge, first, last] : path->steps) {
    Json& step = json["actions"].emplace_back(Json{{"type", nameOf(edge->type)}, {"from", first}, {"to", last}});
    if (edge->action && !edge->action->kind.empty()) step["kind"] = edge->action->kind;
    if (edge->action && !edge->action->object.empty()) step["object"] = edge->action->object;
  }
  return json;
}

void printText(const std::optional<Path>& path, const Query& query, std::ostream& out) {
  const std::string ends = " from " + formatPoint(query.first) + " to " + formatPoint(query.second);
  if (!path) {
    out << "No path" << ends << "\n";
    return;
  }
  out << "Path" << ends << ": length " << formatNumber(path->length) << ", cost " << formatNumber(path->cost) << "\n";
  auto step = path->steps.begin();
  auto sector = path->sectors.begin();
  for (std::size_t i = 0; i < path->points.size(); ++i) {
    out << "  " << formatPoint(path->points[i]);
    for (; path->sectors.size() > 1 && sector != path->sectors.end() && sector->first <= i; ++sector) {
      out << "  in " << inQuotes(sector->second);
    }
    for (; step != path->steps.end() && step->first <= i; ++step) {
      const Edge& edge = *step->edge;
      out << "  " << nameOf(edge.type)
          << (edge.action && !edge.action->object.empty() ? " " + inQuotes(edge.action->object) : "");
      if (step->last > i) i = step->last - 1;  // the points of an arc say little
    }
    out << "\n";
  }
}

}  // namespace

int pathCommand(Words words, const Console& console) {
  Arguments arguments("bake path", "Finds the cheapest path on a baked graph.");
  arguments.addValue("GRAPH", "", "A graph file, or a map with graphs in it");
  arguments.addValue("--from", "X,Y,Z", "Where the path starts, in the level's axes and units");
  arguments.addValue("--to", "X,Y,Z", "Where it ends");
  arguments.addValue("--queries", "FILE", "In place of those, a file with X,Y,Z X,Y,Z on each line");
  arguments.addValue("--from-sector", "NAME",
                     "Which sector it starts in, where several overlap [the one with the nearest ground]");
  arguments.addValue("--to-sector", "NAME", "Likewise for its end");
  arguments.addValue("--radius", "N", "The agent's radius, in metres [the graph's own]");
  arguments.addValue("--method", "NAME", "Which graph of the file to use [the first]");
  arguments.addValue("--agent", "NAME", "Likewise");
  arguments.addSwitch("--json", "Print one line of JSON for each query");
  if (!arguments.parse(words, console.out)) return 0;

  const double radius = arguments.has("--radius") ? parseNumber(arguments.value("--radius")).value_or(-1) : 0;
  if (radius < 0 || radius > 1000) {
    throw InputError("--radius: " + inQuotes(arguments.value("--radius")) + " is not a number from 0 to 1000");
  }
  const std::vector<Query> queries = queriesOf(arguments);
  const std::vector<Graph> graphs = chosenGraphs(readGraphsOfMap(arguments.value("GRAPH")), arguments);
  const Graph& graph = graphs[0];
  const std::string fromSector = sectorFrom("--from-sector", graphs, arguments);
  const std::string toSector = sectorFrom("--to-sector", graphs, arguments);
  if (radius > 0 && radius < graph.agent.radius) {
    console.err << "warning: the graph was baked for a radius of " << formatExact(graph.agent.radius)
                << " m, and has no narrower ways\n";
  }
  std::optional<PathFinder> finder;
  try {
    finder.emplace(graphs, radius);
  } catch (const InputError& error) {
    throw InputError(arguments.value("GRAPH") + ": " + error.what());
  }
  bool all = true;
  for (const Query& query : queries) {
    const auto path = finder->find({query.first, fromSector}, {query.second, toSector});
    all = all && path;
    if (arguments.has("--json")) {
      print(jsonOf(path), console.out, -1);
    } else {
      printText(path, query, console.out);
    }
  }
  return all ? 0 : 1;
}

}  // namespace navbake
