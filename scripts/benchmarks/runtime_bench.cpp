// Times the runtime beside Detour, on one core and on the same polygons. Usage: runtime_bench GRAPH...
#include <recastnavigation/DetourCrowd.h>

#include <chrono>
#include <cstdio>
#include <numeric>

#include "bake/runtime/crowd.h"
#include "bake/runtime/load.h"
#include "bake/runtime/planner.h"
#include "bake/runtime/queries.h"
#include "bake/runtime/tiles/tile_bytes.h"
#include "bake/tools/export/detour_export.h"
#include "bake/tools/export/detour_mesh.h"
#include "formats/graph/pack.h"
#include "formats/graph/read_graph.h"
#include "scripts/benchmarks/tile_cache_peer.h"

namespace navbake {
namespace {

/// In microseconds.
struct Times {
  double mean = 0;
  double worst = 0;
};

/// Of work(i) for each i below a count, each the least of some rounds.
Times timesOf(std::size_t count, const std::function<void(std::size_t)>& work, int rounds = 3) {
  std::vector<double> least(count, kInfinity);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto start = std::chrono::steady_clock::now();
      work(i);
      least[i] = std::min(least[i],
                          std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
  }
  return {std::reduce(least.begin(), least.end()) / static_cast<double>(count), std::ranges::max(least)};
}

void report(const char* what, Times ours, Times theirs) {
  std::printf("  %-28s %9.2f %9.1f   %9.2f %9.1f   %6.2fx\n", what, ours.mean, ours.worst, theirs.mean, theirs.worst,
              theirs.mean / ours.mean);
}

class Bench {
 public:
  explicit Bench(const char* file)
      : sectors_(*chooseGraphs(readGraphs(file), {})),
        graph_(*NavGraph::of(sectors_)),
        detour_(exportToDetour(graph_).bytes),
        planner_(graph_) {
    SeededRandom random(1);
    for (int tried = 0; trips_.size() < 1000 && tried < 100'000; ++tried) {
      const Location from = graph_.randomLocation(random).value_or(Location{});
      const Location to = graph_.randomLocation(random).value_or(Location{});
      // Both ends come located, as they must for Detour.
      if (planner_.reaches(from, to) && detour_.findPath(spotOf(from), spotOf(to))) {
        trips_.push_back({{from, to}, spotOf(from), spotOf(to)});
      }
    }
    std::printf("%s, %zu nodes\n", std::filesystem::path(file).stem().string().c_str(), graph_.nodeCount());
  }

  void paths() {
    const Times theirs = timesOf(trips_.size(), [&](std::size_t i) { detour_.findPath(trips_[i].from, trips_[i].to); });
    for (const Search search : {Search::kQuick, Search::kShortest}) {
      for (Trip& trip : trips_) trip.request.search = search;
      report(search == Search::kQuick ? "quick path" : "shortest path",
             timesOf(trips_.size(), [&](std::size_t i) { planner_.find(trips_[i].request); }), theirs);
    }
  }

  void rays() {
    const dtQueryFilter filter;
    report("ray",
           timesOf(trips_.size(),
                   [&](std::size_t i) { raycast(graph_, trips_[i].request.from, trips_[i].request.to.point); }),
           timesOf(trips_.size(), [&](std::size_t i) {
             dtRaycastHit hit{};
             detour_.query().raycast(static_cast<dtPolyRef>(trips_[i].from.polygon),
                                     inFloats(trips_[i].from.position).data(), inFloats(trips_[i].to.position).data(),
                                     &filter, 0, &hit);
           }));
  }

  void obstacles() {
    TileCachePeer peer(graph_);
    const double metre = graph_.frame().unitsPerMetre;
    report(
        "add and remove an obstacle",
        timesOf(200,
                [&](std::size_t i) {
                  graph_.removeObstacle(
                      *graph_.addObstacle({Cylinder{trips_[i].request.from.point, 0.5 * metre, 2 * metre}}));
                }),
        timesOf(200, [&](std::size_t i) { peer.remove(peer.add(trips_[i].from.position, 0.9 * metre, 2 * metre)); }));
  }

  /// From bytes in memory, with its neighbours loaded.
  void tiles() {
    const std::span<const Graph> level(sectors_);
    const std::string pack = packGraphs(sectors_, runtime::packTiles({&level, 1}));
    NavGraph streamed = *openPack(sourceOf(pack));
    static_cast<void>(streamed.setLoaded([](const TileInfo&) { return true; }));
    const DetourExport tiled = exportToDetour(graph_, runtime::kUsualTileWidth);
    DetourMesh peer(tiled.bytes);
    report("drop and load a tile",
           timesOf(streamed.tileCount(),
                   [&](std::size_t i) {
                     streamed.dropTile(static_cast<TileId>(i));
                     static_cast<void>(streamed.loadTile(static_cast<TileId>(i)));
                   }),
           timesOf(tiled.tiles, [&](std::size_t i) { peer.reloadTile(i); }));
  }

  /// Twenty seconds at thirty steps a second. Detour's avoidance has its default samples.
  void crowds() {
    constexpr int kAgents = 200;
    const auto inUnits = [&](double metres) { return static_cast<float>(metres * graph_.frame().unitsPerMetre); };
    const float radius = inUnits(graph_.agent().radius);
    Crowd crowd(graph_);
    dtCrowd peer;
    peer.init(kAgents, radius, &detour_.mesh());
    const dtCrowdAgentParams params{radius,
                                    inUnits(graph_.agent().height),
                                    inUnits(14),
                                    inUnits(3.5),
                                    12 * radius,
                                    30 * radius,
                                    2,
                                    DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION |
                                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
    for (const Trip& trip : std::span(trips_).first(kAgents)) {
      static_cast<void>(crowd.add(trip.request.from, {}, Seek{trip.request.to}));
      peer.requestMoveTarget(peer.addAgent(inFloats(trip.from.position).data(), &params),
                             static_cast<dtPolyRef>(trip.to.polygon), inFloats(trip.to.position).data());
    }
    report("step of 200 agents",
           timesOf(
               600, [&](std::size_t) { crowd.step(1.0 / 30); }, 1),
           timesOf(600, [&](std::size_t) { peer.update(1.0F / 30, nullptr); }, 1));
  }

 private:
  struct Trip {
    PathRequest request;
    DetourMesh::Spot from;
    DetourMesh::Spot to;
  };

  [[nodiscard]] DetourMesh::Spot spotOf(const Location& place) const {
    const Frame& frame = graph_.frame();
    return detour_.locate(detourFrameOf(frame).toFile(frame.toWorking(place.position)), 0.5 * frame.unitsPerMetre)
        .value_or(DetourMesh::Spot{});
  }

  std::vector<Graph> sectors_;
  NavGraph graph_;
  DetourMesh detour_;
  Planner planner_;
  std::vector<Trip> trips_;
};

}  // namespace
}  // namespace navbake

int main(int count, char** words) try {
  std::printf("%-30s %19s   %19s   %7s\n", "Microseconds", "navbake mean, worst", "Detour mean, worst", "speed");
  for (const char* file : std::span(words + 1, words + count)) {
    navbake::Bench bench(file);
    bench.paths();
    bench.rays();
    bench.obstacles();
    bench.tiles();
    bench.crowds();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
