// Times the runtime on baked graphs, on one core. scripts/bench-paths bakes the graphs and runs it.
#include <chrono>
#include <cstdio>
#include <functional>

#include "bake/runtime/load.h"
#include "bake/runtime/planner.h"
#include "bake/tools/export/detour_export.h"
#include "bake/tools/export/detour_mesh.h"

namespace navbake {
namespace {

/// The least of several runs, in seconds.
double timeOf(const std::function<void()>& work) {
  double least = kInfinity;
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

/// Random pairs of points that have a route, and the length of the shortest.
struct Trip {
  PathRequest request;
  double shortest = 0;
};

std::vector<Trip> tripsOn(const NavGraph& graph, std::size_t count) {
  SeededRandom random(1);
  Planner planner(graph);
  std::vector<Trip> trips;
  for (std::size_t tried = 0; trips.size() < count && tried < 100 * count; ++tried) {
    const Location from = graph.randomLocation(random).value_or(Location{});
    const Location to = graph.randomLocation(random).value_or(Location{});
    // With polygons both ends come located, as they must for Detour.
    PathRequest request{from, to};
    if (graph.method() != "polygon") request = {{from.position, {}}, {to.position, {}}};
    if (planner.find(request) == PathStatus::kFound) trips.push_back({request, planner.path().length});
  }
  return trips;
}

/// Seen from above, since Detour's paths do not follow the ground.
double planLengthOf(const std::vector<Vec3>& points, const Frame& frame) {
  double total = 0;
  for (std::size_t i = 1; i < points.size(); ++i) total += length(plan(frame.toWorking(points[i] - points[i - 1])));
  return total;
}

void besideDetour(const char* name, const NavGraph& graph) {
  DetourMesh detour(exportToDetour(graph).bytes);
  const Frame detourFrame = detourFrameOf(graph.frame());
  const auto locate = [&](const PathEnd& end) {
    return detour.locate(detourFrame.toFile(graph.frame().toWorking(end.point)), 0.5 * graph.frame().unitsPerMetre)
        .value_or(DetourMesh::Spot{});
  };
  Planner planner(graph);
  std::vector<Trip> trips = tripsOn(graph, 2000);
  std::vector<std::pair<DetourMesh::Spot, DetourMesh::Spot>> spots;
  std::array<double, 2> excess{};  // of ours and Detour's, summed
  std::size_t failed = 0;
  for (Trip& trip : trips) {
    const auto& [from, to] = spots.emplace_back(locate(trip.request.from), locate(trip.request.to));
    planner.find(trip.request);
    const double shortest = planLengthOf(planner.path().points, graph.frame());
    trip.request.search = Search::kQuick;
    planner.find(trip.request);
    if (!detour.findPath(from, to)) {
      ++failed;
      continue;
    }
    excess[0] += planLengthOf(planner.path().points, graph.frame()) / shortest - 1;
    excess[1] += planLengthOf(detour.points(), detourFrame) / shortest - 1;
  }
  const auto timeOfSearch = [&](Search search) {
    for (Trip& trip : trips) trip.request.search = search;
    return timeOf([&] {
      for (const Trip& trip : trips) planner.find(trip.request);
    });
  };
  const double theirs = timeOf([&] {
    for (const auto& [from, to] : spots) detour.findPath(from, to);
  });
  const double quick = timeOfSearch(Search::kQuick);
  const double each = 1e6 / static_cast<double>(trips.size());
  const double percent = 100 / static_cast<double>(trips.size() - failed);
  std::printf("%-14s quick %6.2f us %+5.2f%%   Detour %6.2f us %+5.2f%% (%zu failed)   shortest %7.2f us   %.2fx\n",
              name, quick * each, excess[0] * percent, theirs * each, excess[1] * percent, failed,
              timeOfSearch(Search::kShortest) * each, theirs / quick);
}

void manyPaths(const char* name, const NavGraph& graph) {
  std::vector<Trip> trips = tripsOn(graph, 5000);
  Planner planner(graph);
  for (const bool coarse : {true, false}) {
    double excess = 0;
    const double seconds = timeOf([&] {
      excess = 0;
      for (Trip& trip : trips) {
        trip.request.coarse = coarse;
        planner.find(trip.request);
        excess += planner.path().length / trip.shortest - 1;
      }
    });
    std::printf("%-14s %zu paths on %zu nodes, %s: %.3f s, %+.2f%% in length\n", name, trips.size(), graph.nodeCount(),
                coarse ? "coarse" : "A*", seconds, 100 * excess / static_cast<double>(trips.size()));
  }
}

}  // namespace
}  // namespace navbake

int main(int count, char** words) {
  for (const char* file : std::span(words + 1, words + count)) {
    const auto graph = navbake::loadGraph(file);
    if (!graph) {
      std::fprintf(stderr, "%s\n", graph.error().c_str());
      return 2;
    }
    const std::string name = std::filesystem::path(file).stem().string();
    (graph->method() == "polygon" ? navbake::besideDetour : navbake::manyPaths)(name.c_str(), *graph);
  }
  return 0;
}
