// A tile's annotators see a window: the nodes in the tile, the edges that it owns with copies of the nodes at their far
// ends, and the surface round all those. Each edge has one owner, which alone writes it back.
#include "bake/pipeline/annotate.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/model/graph_fields.h"
#include "bake/pipeline/add_candidates.h"
#include "bake/pipeline/each_walk.h"
#include "bake/pipeline/route_check.h"

namespace navbake {

/// What annotators may change of a node.
struct NodeMeasures {
  std::optional<double> size;
  std::string area;
  double multiplier = 1;
  std::optional<double> exposure;
};

/// What annotators made of one window. Nodes have the window's numbers.
struct AnnotatedWindow {
  std::vector<NodeMeasures> nodes;
  std::vector<std::vector<Edge>> edges;  ///< of each node
  std::vector<Cover> cover;
  std::vector<Rejection> rejections;
  std::vector<std::string> warnings;
};

NAVBAKE_FIELDS(NodeMeasures, size, area, multiplier, exposure);
NAVBAKE_FIELDS(Rejection, route, reason, failedCheck);
NAVBAKE_FIELDS(AnnotatedWindow, nodes, edges, cover, rejections, warnings);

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
std::size_t namesakesOf(const Node& from, const Edge& lift, const Context& context) {
  std::size_t sum = 0;
  const Sphere near{from.position, lift.length + 2 * (context.agent.height + kFurthestTileReach)};
  context.collision.forEachNear(near, [&](const Triangle& triangle) {
    if (context.sector.objects[triangle.object].name != lift.action->object) return;
    sum += std::hash<std::string>()(bytesOf(triangle.a, triangle.b, triangle.c));
  });
  return sum;
}

/// Runs a row of steps of short reach on each tile.
class TilePass {
 public:
  TilePass(std::span<const Step> steps, const Tiling& tiling, Graph& graph)
      : steps_(steps),
        whole_(steps[0].context),
        tiling_(tiling),
        graph_(graph),
        // Past the steps' reach, there must be room for the false edge of what a window holds.
        margin_(std::ranges::max_element(steps, {}, &Step::reach)->reach + 4 * whole_.agent.radius + 1),
        tileOf_(parallelMap(graph.nodes.size(), [&](std::size_t i) { return tiling.tileAt(graph.nodes[i].position); })),
        owned_(tiling.size()) {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      owned_[tileOf_[id]].nodes.push_back(id);
      for (std::uint32_t index = 0; index < graph.nodes[id].edges.size(); ++index) {
        // Both ways of a walk go to one tile, so that they always agree.
        const Edge& edge = graph.nodes[id].edges[index];
        const std::uint32_t owner = isOnFoot(edge.type) ? std::min(tileOf_[id], tileOf_[edge.to]) : tileOf_[id];
        owned_[owner].edges.emplace_back(id, index);
      }
    }
  }

  void run(Reporter& reporter, double share, std::vector<Rejection>& rejections) {
    std::vector<AnnotatedWindow> results(tiling_.size());
    parallelInTurn(results.size(), [&](std::size_t tile) {
      results[tile] = annotateTile(static_cast<std::uint32_t>(tile));
      reporter.advance(share / static_cast<double>(results.size()));
    });
    graph_.cover.reserve(graph_.cover.size() + totalSize(results, &AnnotatedWindow::cover));
    for (std::size_t tile = 0; tile < results.size(); ++tile) {
      AnnotatedWindow result = std::move(results[tile]);
      for (std::size_t i = 0; i < result.nodes.size(); ++i) {
        Node& node = graph_.nodes[owned_[tile].nodes[i]];
        std::tie(node.size, node.area, node.multiplier, node.exposure) = Fields<NodeMeasures>::of(result.nodes[i]);
        std::erase_if(node.edges, [](const Edge& edge) { return edge.to == kNoNode; });
      }
      append(graph_.cover, std::move(result.cover));
      append(rejections, std::move(result.rejections));
      for (const std::string& warning : result.warnings) reporter.warn(warning);
    }
  }

 private:
  struct Owned {
    std::vector<NodeId> nodes;
    std::vector<std::pair<NodeId, std::uint32_t>> edges;  // in order
  };

  /// Writes the tile's edges back, and leaves those that are gone leading to kNoNode. Returns the rest.
  AnnotatedWindow annotateTile(std::uint32_t tile) {
    const Owned& own = owned_[tile];
    const std::vector<NodeId> ids = nodesSeenBy(tile);
    const auto numberOf = [&](NodeId id) {
      const auto split = ids.begin() + std::ssize(own.nodes);
      const auto found =
          tileOf_[id] == tile ? std::lower_bound(ids.begin(), split, id) : std::lower_bound(split, ids.end(), id);
      return static_cast<NodeId>(found - ids.begin());
    };
    Graph window{.sector = graph_.sector, .method = graph_.method, .agent = graph_.agent, .settings = graph_.settings};
    window.nodes.reserve(ids.size());
    for (const NodeId id : ids) window.nodes.push_back(lessEdges(graph_.nodes[id]));
    for (const auto& [from, index] : own.edges) {
      Edge& edge = graph_.nodes[from].edges[index];
      const NodeId to = numberOf(std::exchange(edge.to, kNoNode));
      std::vector<Edge>& edges = window.nodes[numberOf(from)].edges;
      edges.reserve(graph_.nodes[from].edges.size());
      edges.emplace_back(std::exchange(edge, {.to = kNoNode})).to = to;
    }

    const std::vector<Box2> areas = surroundingsOf(tile, window);
    const std::vector<CellId> cells = cellsOver(areas, whole_.surface);
    AnnotatedWindow result = tiling_.remembered(
        tile, areas, [&](ByteWriter& out) { describe(window, own.nodes.size(), cells, out); },
        [&] { return annotateWindow(tile, window, areas, cells); });

    // The edges that are left fill the first of each node's slots.
    for (std::size_t i = 0, turn = 0; i < own.edges.size(); ++i) {
      const auto [from, index] = own.edges[i];
      turn = i > 0 && own.edges[i - 1].first == from ? turn + 1 : 0;
      if (std::vector<Edge>& left = result.edges[numberOf(from)]; turn < left.size()) {
        left[turn].to = ids[left[turn].to];
        graph_.nodes[from].edges[index] = std::move(left[turn]);
      }
    }
    result.edges = std::vector<std::vector<Edge>>();
    return result;
  }

  /// The tile's own nodes, and then the others at the ends of its edges. Each part is in order.
  [[nodiscard]] std::vector<NodeId> nodesSeenBy(std::uint32_t tile) const {
    std::vector<NodeId> others;
    for (const auto& [from, index] : owned_[tile].edges) {
      for (const NodeId end : {from, graph_.nodes[from].edges[index].to}) {
        if (tileOf_[end] != tile) others.push_back(end);
      }
    }
    std::ranges::sort(others);
    others.erase(std::ranges::unique(others).begin(), others.end());
    others.insert(others.begin(), owned_[tile].nodes.begin(), owned_[tile].nodes.end());
    return others;
  }

  /// Other tiles may be writing to the node's edges.
  static Node lessEdges(const Node& node) {
    const auto& [position, polygon, edges, domain, cell, name, action, properties, size, area, multiplier, ground,
                 inAir, exposure, sees] = node;
    return {position,   polygon, {},   domain,     cell,   name,  action,
            properties, size,    area, multiplier, ground, inAir, exposure};
  }

  /// Where the level can change what is said of a window.
  [[nodiscard]] std::vector<Box2> surroundingsOf(std::uint32_t tile, const Graph& window) const {
    std::vector<Box2> areas{tiling_[tile].core};
    for (const Node& node : std::span(window.nodes).first(owned_[tile].nodes.size())) areas[0].add(plan(node.position));
    for (const Node& node : window.nodes) {
      for (const Edge& edge : node.edges) {
        // A teleport passes nothing on its way.
        const bool vanishes = edge.vanishes();
        areas[0].add(plan(node.position));
        for (const Vec3 via : edge.vias) areas[0].add(plan(via));
        (vanishes ? areas.emplace_back() : areas[0]).add(plan(window.nodes[edge.to].position));
      }
    }
    for (Box2& area : areas) area = area.grown(margin_);
    return areas;
  }

  void describe(const Graph& window, std::size_t ownCount, std::span<const CellId> cells, ByteWriter& out) const {
    for (const Step& step : steps_) out.put(step.annotator->info().name);
    out.put(window.method, whole_.pruned, ownCount, window.nodes);
    // Which of the cells the starts reach.
    for (const CellId cell : cells) out.put(whole_.surface.cells()[cell].corners[0]);
    for (const Node& node : window.nodes) {
      for (const Edge& edge : node.edges) {
        if (edge.action && edge.action->kind == kLiftKind) out.put(namesakesOf(node, edge, whole_));
      }
    }
  }

  AnnotatedWindow annotateWindow(std::uint32_t tile, Graph& window, std::span<const Box2> areas,
                                 std::span<const CellId> cells) const {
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
      context.core = tiling_[tile].core;
      Candidates candidates = annotator->annotate(context, window);
      if (!candidates.nodes.empty() || !candidates.edges.empty()) {
        throw std::logic_error("a plugin that states a reach proposed nodes or edges");
      }
      append(result.warnings, std::move(candidates.warnings));
      append(result.rejections, addCandidates(std::move(candidates), context, window));
    }
    result.cover = std::move(window.cover);
    std::erase_if(result.cover, [&](const Cover& cover) { return tiling_.tileAt(cover.position) != tile; });
    result.cover.shrink_to_fit();
    for (Node& node : window.nodes) {
      if (result.nodes.size() < owned_[tile].nodes.size()) {
        result.nodes.push_back({node.size, node.area, node.multiplier, node.exposure});
      }
      result.edges.push_back(std::move(node.edges));
    }
    return result;
  }

  std::span<const Step> steps_;
  const Context& whole_;
  const Tiling& tiling_;
  Graph& graph_;
  double margin_;
  std::vector<std::uint32_t> tileOf_;  // for each node
  std::vector<Owned> owned_;           // by each tile
};

}  // namespace

std::vector<Rejection> annotate(Graph& graph, std::span<const Annotator* const> annotators, const Contexts& contexts,
                                const PreparedSector& prepared, const Tiling& tiling, Reporter& reporter) {
  const WalkTest walkTest;
  std::vector<Step> steps{{&walkTest, contexts.on(prepared.surface, prepared)}};
  for (const Annotator* annotator : annotators) {
    Context context = contexts.of(*annotator, prepared.surface, prepared, graph.settings);
    const double reach = annotator->reach(context);
    steps.push_back({annotator, std::move(context), reach});
  }
  const auto isFar = [](const Step& step) { return step.reach > kFurthestTileReach; };
  std::vector<Rejection> rejections;
  for (auto step = steps.begin(); step != steps.end();) {
    const auto end = std::max(step + 1, std::find_if(step, steps.end(), isFar));
    if (isFar(*step)) {
      addCandidates(step->annotator->annotate(step->context, graph), step->context, graph, reporter, rejections);
    } else {
      const double share = static_cast<double>(end - step) / static_cast<double>(steps.size());
      TilePass({step, end}, tiling, graph).run(reporter, share, rejections);
    }
    step = end;
  }
  return rejections;
}

}  // namespace navbake
