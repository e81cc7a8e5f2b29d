// A tile's annotators see a window: the nodes in the tile, the edges that it owns with copies of the nodes at their far
// ends, and the surface round all those. Each edge has one owner, which alone writes it back.
#include "bake/pipeline/annotate.h"

#include <algorithm>

#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/pipeline/add_candidates.h"
#include "bake/pipeline/each_walk.h"
#include "bake/pipeline/route_check.h"

namespace navbake {

/// What annotators made of one window. Nodes have the window's numbers, and records are given by their offsets.
struct AnnotatedWindow {
  struct KeptEdge {
    NodeId from = 0;
    NodeId to = 0;
    EdgeType type = EdgeType::kWalk;
    std::uint32_t record = 0;
  };

  std::string records;
  std::vector<std::uint32_t> measures;  ///< of the tile's own nodes
  std::vector<KeptEdge> edges;
  std::vector<std::uint32_t> cover;
  std::vector<Rejection> rejections;
  std::vector<std::string> warnings;
};

NAVBAKE_FIELDS(Rejection, route, reason, failedCheck);
NAVBAKE_FIELDS(AnnotatedWindow::KeptEdge, from, to, type, record);
NAVBAKE_FIELDS(AnnotatedWindow, records, measures, edges, cover, rejections, warnings);

namespace {

/// An annotator that reaches further than this, in metres, is run on the whole graph.
constexpr double kFurthestTileReach = 32;

class WalkTest : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override { return {"walk-test", {}, {}}; }
  [[nodiscard]] double reach(const Context& /*context*/) const override { return 0; }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    using Failure = std::pair<std::vector<EdgeNote>, Rejection>;
    Candidates result;
    for (auto& [notes, rejection] : collectOverWalks<Failure>(graph, [&](const Walk& walk, std::vector<Failure>& out) {
           const auto fault = checkRoute(walk.route, walk.edge.type, context.surface, context.collision);
           if (fault) {
             walk.addBothWays({.removed = true},
                              out.emplace_back(Failure{{}, {walk.route, fault->reason, true}}).first);
           }
         })) {
      append(result.edgeNotes, std::move(notes));
      result.rejections.push_back(std::move(rejection));
    }
    return result;
  }
};

/// An annotator with its settings.
struct Step {
  const Annotator* annotator = nullptr;
  Context context;
  double reach = 0;
};

/// A lift passes through the objects of its name, and names are in no tile's key. This is a sum over their triangles
/// near it, since those come in no fixed order.
std::size_t namesakesOf(Vec3 from, const Edge& lift, const Context& context) {
  std::size_t sum = 0;
  const Box3 near = Box3{from, from}.grown(lift.length + 2 * (context.agent.height + kFurthestTileReach));
  context.collision.forEachIn(near, [&](const Triangle& triangle) {
    if (context.sector.objects[triangle.object].name != lift.action->object) return;
    sum += std::hash<std::string>()(bytesOf(triangle.a, triangle.b, triangle.c));
  });
  return sum;
}

/// Runs a row of steps of short reach on each tile.
class TilePass {
 public:
  TilePass(std::span<const Step> steps, const Tiling& tiling, CompactGraph& graph)
      : steps_(steps),
        whole_(steps[0].context),
        tiling_(tiling.dividedAmong(
            parallelMap(graph.nodes.size(), [&](std::size_t i) { return plan(graph.nodes[i].position); }))),
        graph_(graph),
        // Past the steps' reach, there must be room for the false edge of what a window holds.
        margin_(std::ranges::max_element(steps, {}, &Step::reach)->reach + 4 * whole_.agent.radius + 1),
        tileOf_(
            parallelMap(graph.nodes.size(), [&](std::size_t i) { return tiling_.tileAt(graph.nodes[i].position); })),
        owned_(tiling_.size()) {
    numberInTile_.reserve(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      numberInTile_.push_back(static_cast<NodeId>(owned_[tileOf_[id]].nodes.size()));
      owned_[tileOf_[id]].nodes.push_back(id);
    }
    for (std::uint32_t i = 0; i < graph.edges.size(); ++i) {
      // Both ways of a walk go to one tile, so that they always agree.
      const auto& edge = graph.edges[i];
      owned_[isOnFoot(edge.type) ? std::min(tileOf_[edge.from], tileOf_[edge.to]) : tileOf_[edge.from]].edges.push_back(
          i);
    }
  }

  void run(Reporter& reporter, double share, std::vector<Rejection>& rejections) {
    const auto firstBlock = static_cast<std::uint32_t>(graph_.records.blocks.size());
    std::vector<AnnotatedWindow> results(tiling_.size());
    parallelInTurn(results.size(), [&](std::size_t tile) {
      results[tile] = annotateTile(static_cast<std::uint32_t>(tile), firstBlock + static_cast<std::uint32_t>(tile));
      reporter.advance(share / static_cast<double>(results.size()));
    });
    graph_.cover.reserve(graph_.cover.size() + totalSize(results, &AnnotatedWindow::cover));
    for (std::uint32_t tile = 0; tile < results.size(); ++tile) {
      AnnotatedWindow result = std::move(results[tile]);
      graph_.records.blocks.push_back(std::move(result.records));
      for (std::size_t i = 0; i < result.measures.size(); ++i) {
        graph_.nodes[owned_[tile].nodes[i]].measures = {firstBlock + tile, result.measures[i]};
      }
      for (const std::uint32_t offset : result.cover) graph_.cover.push_back({firstBlock + tile, offset});
      append(rejections, std::move(result.rejections));
      for (const std::string& warning : result.warnings) reporter.warn(warning);
    }
    graph_.groupEdges();
    graph_.dropUnusedRecords();
  }

 private:
  /// By their numbers in the graph, in order.
  struct Owned {
    std::vector<NodeId> nodes;
    std::vector<std::uint32_t> edges;
  };

  struct Window {
    std::uint32_t tile = 0;
    std::span<const NodeId> nodes;
    std::span<const CompactGraph::EdgeEntry> edges;  // between the window's numbers
  };

  /// Writes the tile's edges back, with their records in `block`, and leaves those that are gone leading to kNoNode.
  /// Returns the rest.
  AnnotatedWindow annotateTile(std::uint32_t tile, std::uint32_t block) {
    Owned& own = owned_[tile];
    const std::vector<NodeId> ids = nodesSeenBy(tile);
    const auto numberOf = [&](NodeId id) {
      if (tileOf_[id] == tile) return numberInTile_[id];
      return static_cast<NodeId>(std::lower_bound(ids.begin() + std::ssize(own.nodes), ids.end(), id) - ids.begin());
    };
    std::vector<CompactGraph::EdgeEntry> edges;
    edges.reserve(own.edges.size());
    for (const std::uint32_t i : own.edges) {
      CompactGraph::EdgeEntry& edge = edges.emplace_back(graph_.edges[i]);
      edge.from = numberOf(edge.from);
      edge.to = numberOf(std::exchange(graph_.edges[i].to, kNoNode));
    }
    const Window window{tile, ids, edges};

    const std::vector<Box2> areas = surroundingsOf(window);
    const std::vector<CellId> cells = whole_.surface.cellsOver(areas);
    AnnotatedWindow result = tiling_.remembered(
        tile, areas, [&](ByteWriter& out) { describe(window, cells, out); },
        [&] { return annotateWindow(window, areas, cells); });
    // The edges that are left fill the first of each node's slots, so the graph's stay grouped.
    std::vector<std::uint32_t> next(ids.size());
    for (auto i = static_cast<std::uint32_t>(edges.size()); i-- > 0;) next[edges[i].from] = i;
    for (const auto& [from, to, type, record] : std::exchange(result.edges, {})) {
      graph_.edges[own.edges[next[from]++]] = {ids[from], ids[to], {block, record}, type};
    }
    own.edges = std::vector<std::uint32_t>();
    return result;
  }

  /// The tile's own nodes, and then the others at the ends of its edges. Each part is in order.
  [[nodiscard]] std::vector<NodeId> nodesSeenBy(std::uint32_t tile) const {
    std::vector<NodeId> others;
    for (const std::uint32_t i : owned_[tile].edges) {
      for (const NodeId end : {graph_.edges[i].from, graph_.edges[i].to}) {
        if (tileOf_[end] != tile) others.push_back(end);
      }
    }
    sortUnique(others);
    others.insert(others.begin(), owned_[tile].nodes.begin(), owned_[tile].nodes.end());
    return others;
  }

  /// Where the level can change what is said of a window.
  [[nodiscard]] std::vector<Box2> surroundingsOf(const Window& window) const {
    const auto placeOf = [&](NodeId node) { return plan(graph_.nodes[window.nodes[node]].position); };
    std::vector<Box2> areas{tiling_[window.tile].core};
    for (NodeId node = 0; node < owned_[window.tile].nodes.size(); ++node) areas[0].add(placeOf(node));
    for (const auto& entry : window.edges) {
      areas[0].add(placeOf(entry.from));
      if (entry.isStraight && entry.type != EdgeType::kTeleport) {
        areas[0].add(placeOf(entry.to));
        continue;
      }
      const Edge edge = graph_.edge(entry);
      for (const Vec3 via : edge.vias) areas[0].add(plan(via));
      // A teleport passes nothing on its way.
      (edge.vanishes() ? areas.emplace_back() : areas[0]).add(placeOf(entry.to));
    }
    for (Box2& area : areas) area = area.grown(margin_);
    return areas;
  }

  void describe(const Window& window, std::span<const CellId> cells, ByteWriter& out) const {
    for (const Step& step : steps_) out.put(step.annotator->info().name);
    out.put(graph_.head.method, whole_.pruned, owned_[window.tile].nodes.size(), window.nodes.size(),
            window.edges.size());
    out.bytes.reserve(64 * window.nodes.size() + 16 * window.edges.size() + 32 * cells.size() + 4096);
    for (const NodeId id : window.nodes) {
      const CompactGraph::NodeEntry& node = graph_.nodes[id];
      out.put(node.position, node.ground, node.inAir, graph_.records[node.body], graph_.records[node.measures]);
    }
    std::vector<std::uint64_t> edges;
    edges.reserve(2 * window.edges.size());
    for (const auto& entry : window.edges) {
      edges.push_back(std::uint64_t{entry.from} << 32U | entry.to);
      edges.push_back(shortDigestOf(graph_.records[entry.body]) + static_cast<std::uint64_t>(entry.type));
      if (entry.type != EdgeType::kTeleport) continue;
      if (const Edge lift = graph_.edge(entry); !lift.vanishes()) {
        out.put(namesakesOf(graph_.nodes[window.nodes[entry.from]].position, lift, whole_));
      }
    }
    out.put(edges);
    // Which of the cells the starts reach.
    for (const CellId cell : cells) out.put(whole_.surface.cells()[cell].corners[0]);
  }

  [[nodiscard]] Graph graphOf(const Window& window) const {
    const Graph& head = graph_.head;
    Graph graph{.sector = head.sector, .method = head.method, .agent = head.agent, .settings = head.settings};
    graph.nodes.reserve(window.nodes.size());
    for (const NodeId id : window.nodes) graph.nodes.push_back(graph_.nodeLessEdges(id));
    for (Node& node : graph.nodes) node.sees.clear();  // which has the whole graph's numbers
    for (const auto& entry : window.edges) {
      graph.nodes[entry.from].edges.reserve(graph_.edgesOf(window.nodes[entry.from]).size());
      graph.nodes[entry.from].edges.push_back(graph_.edge(entry));
    }
    return graph;
  }

  [[nodiscard]] AnnotatedWindow annotateWindow(const Window& window, std::span<const Box2> areas,
                                               std::span<const CellId> cells) const {
    Graph graph = graphOf(window);
    const Surface surface = whole_.surface.partOf(cells, areas);
    std::vector<ImpliedBorder> implied;
    for (CellId i = 0; i < cells.size() && !whole_.impliedBorders.empty(); ++i) {
      for (const auto& each : std::ranges::equal_range(whole_.impliedBorders, cells[i], {}, &ImpliedBorder::cell)) {
        implied.push_back({each.border, i});
      }
    }
    AnnotatedWindow result;
    for (const auto& [annotator, whole, reach] : steps_) {
      Context context = whole.on(surface, implied);
      context.core = tiling_[window.tile].core;
      Candidates candidates = annotator->annotate(context, graph);
      if (!candidates.nodes.empty() || !candidates.edges.empty() || !candidates.walks.empty()) {
        throw std::logic_error("a plugin that states a reach proposed nodes or edges");
      }
      append(result.warnings, std::move(candidates.warnings));
      append(result.rejections, addCandidates(std::move(candidates), context, graph));
    }
    RecordBlock block;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      if (id < owned_[window.tile].nodes.size()) result.measures.push_back(block.add(measuresOfNode(graph.nodes[id])));
      for (const Edge& edge : graph.nodes[id].edges) {
        result.edges.push_back({id, edge.to, edge.type, block.add(bodyOfEdge(edge))});
      }
    }
    for (const Cover& cover : graph.cover) {
      if (tiling_.tileAt(cover.position) == window.tile) result.cover.push_back(block.add(Fields<Cover>::of(cover)));
    }
    result.records = block.take();
    return result;
  }

  std::span<const Step> steps_;
  const Context& whole_;
  Tiling tiling_;
  CompactGraph& graph_;
  double margin_;
  std::vector<std::uint32_t> tileOf_;  // for each node
  std::vector<NodeId> numberInTile_;
  std::vector<Owned> owned_;  // by each tile
};

}  // namespace

std::vector<Rejection> annotate(CompactGraph& graph, std::span<const Annotator* const> annotators,
                                const Contexts& contexts, const PreparedSector& prepared, const Tiling& tiling,
                                Reporter& reporter) {
  const WalkTest walkTest;
  std::vector<Step> steps{{&walkTest, contexts.on(prepared.surface, prepared)}};
  for (const Annotator* annotator : annotators) {
    Context context = contexts.of(*annotator, prepared.surface, prepared, graph.head.settings);
    const double reach = annotator->reach(context);
    steps.push_back({annotator, std::move(context), reach});
  }
  const auto isFar = [](const Step& step) { return step.reach > kFurthestTileReach; };
  std::vector<Rejection> rejections;
  for (auto step = steps.begin(); step != steps.end();) {
    const auto end = std::find_if(step, steps.end(), [&](const Step& next) { return isFar(next) != isFar(*step); });
    if (isFar(*step)) {
      Graph whole = std::exchange(graph, {}).whole();
      for (const auto& [annotator, context, reach] : std::span(step, end)) {
        Candidates candidates = annotator->annotate(context, whole);
        for (const std::string& warning : candidates.warnings) reporter.warn(warning);
        append(rejections, addCandidates(std::move(candidates), context, whole));
      }
      graph = CompactGraph(whole);
    } else {
      const double share = static_cast<double>(end - step) / static_cast<double>(steps.size());
      TilePass({step, end}, tiling, graph).run(reporter, share, rejections);
    }
    step = end;
  }
  return rejections;
}

}  // namespace navbake
