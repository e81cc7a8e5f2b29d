#include <algorithm>
#include <ranges>

#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/queries.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"
#include "bake/runtime/planner.h"
#include "bake/runtime/store.h"
#include "formats/file/json.h"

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

std::string sectorFrom(const std::string& flag, const NavGraph& graph, const Arguments& arguments) {
  const std::vector<std::string>& names = graph.store().sectorNames;
  std::string name = arguments.value(flag);
  if (!name.empty() && std::ranges::find(names, name) == names.end()) {
    throw InputError(flag + ": there is no sector " + inQuotes(name) + suggestion(name, names));
  }
  return name;
}

EdgeType typeFrom(std::string_view word, const std::string& flag) {
  if (const auto type = parseEdgeType(trimmed(word))) return *type;
  std::vector<std::string> names(kEdgeTypeCount);
  for (std::size_t i = 0; i < kEdgeTypeCount; ++i) names[i] = nameOf(EdgeType(i));
  throw InputError(flag + ": " + inQuotes(word) + " is no type of edge" + suggestion(word, names));
}

std::pair<std::string, double> biasFrom(const std::string& entry, const std::string& flag, const std::string& form) {
  const std::size_t equals = entry.rfind('=');
  const double bias = equals == std::string::npos ? 0 : parseNumber(entry.substr(equals + 1)).value_or(0);
  if (bias < 0.001 || bias > 1e6) {
    throw InputError(flag + ": " + inQuotes(entry) + " is not " + form + ", with N from 0.001 to 1e6");
  }
  return {entry.substr(0, equals), bias};
}

void addAreaBiases(const Arguments& arguments, const NavGraph& graph, Actor& actor) {
  const std::span names = std::span(graph.store().areaNames).subspan(1);
  for (const std::string& entry : arguments.values("--area-bias")) {
    const auto [name, bias] = biasFrom(entry, "--area-bias", "NAME=N");
    if (std::ranges::find(names, name) == names.end()) {
      throw InputError("--area-bias: no ground is named " + inQuotes(name).append(suggestion(name, names)));
    }
    actor.setAreaBias(name, bias);
  }
}

Actor actorFrom(const Arguments& arguments) {
  Actor actor(numberFrom(arguments, "--radius", 0, 1000, 0));
  for (const std::string& entry : arguments.values("--bias")) {
    const auto [type, bias] = biasFrom(entry, "--bias", "TYPE=N");
    actor.setBias(typeFrom(type, "--bias"), bias);
  }
  for (const std::string& word : arguments.values("--avoid")) actor.forbid(typeFrom(word, "--avoid"));
  return actor;
}

Search searchFrom(const Arguments& arguments) {
  const std::vector<std::string> names{"shortest", "quick", "astar", "dijkstra", "breadth-first", "depth-first"};
  const std::string name = arguments.has("--search") ? arguments.value("--search") : names[0];
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError("--search: " + inQuotes(name) + " is unknown" + suggestion(name, names));
  return Search(found - names.begin());
}

void closeObjects(const Arguments& arguments, NavGraph& graph) {
  for (const std::string& name : arguments.values("--close")) {
    const bool isArea = graph.setAreaOpen(name, false);
    if (graph.setObjectOpen(name, false) == 0 && !isArea) {
      throw InputError("--close: no edge names the object " + inQuotes(name).append(", and no ground has that name"));
    }
  }
}

void placeBlocks(const Arguments& arguments, NavGraph& graph) {
  for (const std::string& entry : arguments.values("--block")) {
    std::vector<double> numbers;
    for (const auto word : std::views::split(entry, ',')) {
      numbers.push_back(parseNumber(trimmed({word.begin(), word.end()})).value_or(kInfinity));
    }
    if (numbers.size() != 5 ||
        !graph.addObstacle({Cylinder{{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4]}})) {
      throw InputError("--block: " + inQuotes(entry).append(
                                         " is not X,Y,Z,RADIUS,HEIGHT, with a radius and a height of more than 0"));
    }
  }
}

void addDataOf(const Action& action, Json& step) {
  if (!action.kind.empty()) step["kind"] = action.kind;
  if (!action.object.empty()) step["object"] = action.object;
  if (action.launch) step["launch"] = {{"velocity", jsonOf(action.launch->velocity)}, {"time", action.launch->time}};
  if (action.height) step["height"] = *action.height;
  if (action.margin) step["margin"] = *action.margin;
  if (action.depth) step["depth"] = *action.depth;
  if (!action.properties.empty()) step["properties"] = action.properties;
  for (const Obstacle& obstacle : action.obstacles) {
    Json& entry = step["obstacles"].emplace_back(Json{{"object", obstacle.object},
                                                      {"open", obstacle.open},
                                                      {"movable", obstacle.movable},
                                                      {"properties", obstacle.properties}});
    if (obstacle.move) entry["move"] = jsonOf(*obstacle.move);
  }
}

Json jsonOfPath(PathStatus status, const Path& path) {
  constexpr std::array kStatusNames{"found", "partial", "no-route", "start-off-graph", "goal-off-graph"};
  Json json{{"found", status == PathStatus::kFound},
            {"length", nullptr},
            {"cost", nullptr},
            {"points", Json::array()},
            {"actions", Json::array()},
            {"sectors", Json::array()},
            {"status", kStatusNames.at(static_cast<std::size_t>(status))}};
  if (path.points.empty()) return json;
  json["length"] = rounded(path.length);
  json["cost"] = rounded(path.cost);
  for (const Vec3 point : path.points) json["points"].push_back(jsonOf(point));
  for (const auto& [first, name] : path.sectors) json["sectors"].push_back({{"name", name}, {"from", first}});
  for (const auto& [edge, first, last] : path.steps) {
    Json& step = json["actions"].emplace_back(Json{{"type", nameOf(edge->type)}, {"from", first}, {"to", last}});
    if (edge->action) addDataOf(*edge->action, step);
  }
  return json;
}

void printText(PathStatus status, const Path& path, const Query& query, std::ostream& out) {
  const std::string ends = " from " + formatPoint(query.first) + " to " + formatPoint(query.second);
  if (path.points.empty()) {
    out << "No path" << ends << (status == PathStatus::kStartOffGraph ? ": the start is off the graph" : "")
        << (status == PathStatus::kGoalOffGraph ? ": the goal is off the graph" : "") << "\n";
    return;
  }
  out << (status == PathStatus::kFound ? "Path" : "Partial path") << ends << ": length " << formatNumber(path.length)
      << ", cost " << formatNumber(path.cost) << "\n";
  auto step = path.steps.begin();
  auto sector = path.sectors.begin();
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    out << "  " << formatPoint(path.points[i]);
    for (; path.sectors.size() > 1 && sector != path.sectors.end() && sector->first <= i; ++sector) {
      out << "  in " << inQuotes(sector->second);
    }
    for (; step != path.steps.end() && step->first <= i; ++step) {
      const Edge& edge = *step->edge;
      out << "  " << nameOf(edge.type)
          << (edge.action && !edge.action->object.empty() ? " " + inQuotes(edge.action->object) : "");
      if (edge.action && edge.action->launch) i = std::max(i + 1, step->last) - 1;  // the points of an arc say little
    }
    out << "\n";
  }
}

}  // namespace

int pathCommand(Words words, const Console& console) {
  Arguments arguments("bake path", "Finds the cheapest path on a baked graph.");
  addGraphArguments(arguments);
  arguments.addValue("--from", "X,Y,Z", "Where the path starts, in the level's axes and units");
  arguments.addValue("--to", "X,Y,Z", "Where it ends");
  arguments.addValue("--queries", "FILE", "In place of those, a file with X,Y,Z X,Y,Z on each line");
  arguments.addValue("--from-sector", "NAME",
                     "Which sector it starts in, where several overlap [the one with the nearest ground]");
  arguments.addValue("--to-sector", "NAME", "Likewise for its end");
  arguments.addValue("--radius", "N", "The agent's radius, in metres [the graph's own]");
  arguments.addValue("--avoid", "TYPE", "Use no edge of this type; may be repeated");
  arguments.addValue("--bias", "TYPE=N", "Multiply the cost of a type of edge; may be repeated");
  arguments.addValue("--close", "NAME",
                     "Lock a door, take away another object, or close a named area; may be repeated");
  arguments.addValue("--area-bias", "NAME=N", "Multiply the cost of a named area; may be repeated");
  arguments.addValue("--block", "X,Y,Z,RADIUS,HEIGHT",
                     "Put an upright cylinder with its base there, in the level's units; may be repeated");
  arguments.addValue("--search", "NAME", "shortest, quick, astar, dijkstra, breadth-first or depth-first [shortest]");
  arguments.addSwitch("--no-smooth", "Leave a path from node to node as it is");
  arguments.addSwitch("--partial", "With no route, go to the nearest point that can be reached");
  arguments.addSwitch("--coarse", "Plan over clusters of nodes first");
  arguments.addSwitch("--json", "Print one line of JSON for each query");
  if (!arguments.parse(words, console.out)) return 0;

  PathRequest request{.actor = actorFrom(arguments),
                      .search = searchFrom(arguments),
                      .smooth = !arguments.has("--no-smooth"),
                      .partial = arguments.has("--partial"),
                      .coarse = arguments.has("--coarse")};
  // Only a path from node to node can be left as it is.
  if (!request.smooth && !arguments.has("--search")) request.search = Search::kAStar;
  const std::vector<Query> queries = queriesOf(arguments);
  NavGraph graph = chosenGraph(arguments);
  request.from.sector = sectorFrom("--from-sector", graph, arguments);
  request.to.sector = sectorFrom("--to-sector", graph, arguments);
  addAreaBiases(arguments, graph, request.actor);
  closeObjects(arguments, graph);
  placeBlocks(arguments, graph);
  if (request.actor.radius() > 0 && request.actor.radius() < graph.agent().radius) {
    console.err << "warning: the graph was baked for a radius of " << formatExact(graph.agent().radius)
                << " m, and has no narrower ways\n";
  }
  Planner planner(graph);
  bool all = true;
  for (const Query& query : queries) {
    std::tie(request.from.point, request.to.point) = query;
    const PathStatus status = planner.find(request);
    all = all && status == PathStatus::kFound;
    if (arguments.has("--json")) {
      print(jsonOfPath(status, planner.path()), console.out, -1);
    } else {
      printText(status, planner.path(), query, console.out);
    }
  }
  return all ? 0 : 1;
}

}  // namespace navbake
