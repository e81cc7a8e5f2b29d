#include "bake/pipeline/tiled/tiled_area.h"

#include "bake/core/parallel.h"
#include "bake/pipeline/admit.h"
#include "bake/pipeline/finish.h"
#include "bake/pipeline/served_ground.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

std::vector<bool> nodesReachedFrom(const std::vector<bool>& cells, std::span<const CellId> cellOfNode,
                                   const Graph& graph) {
  std::vector<bool> reached(graph.nodes.size());
  for (NodeId id = 0; id < reached.size(); ++id) reached[id] = cellOfNode[id] != kNoCell && cells[cellOfNode[id]];
  markNodesReached({&graph, 1}, {&reached, 1});
  return reached;
}

}  // namespace

bool isBakedByTile(const Scene& scene, const TileLimits& limits) {
  return scene.sectors.size() == 1 && scene.sectors[0].portals.empty() &&
         scene.sectors[0].triangles.size() > limits.largestWhole;
}

TiledArea::TiledArea(Area area, const Contexts& contexts, std::vector<const Annotator*> annotators,
                     std::string settings, const TileWork& work)
    : area_(std::move(area)),
      contexts_(contexts),
      annotators_(std::move(annotators)),
      tiling_(contexts.on(area_.surface, area_).arena(), std::move(settings), work) {}

std::vector<Link> TiledArea::linksReached() const {
  std::vector<Link> links;
  for (const auto& [link, hop] : links_.all) {
    if (links_.reached[hop.from.cell]) links.push_back(link);
  }
  return links;
}

std::optional<TilePlugins> TiledArea::pluginsFor(Graph& graph, const Generator& generator) const {
  if (!generator.makesNodeOfEachCell()) return std::nullopt;
  TilePlugins plugins{{&generator, contexts_.of(generator, area_.surface, area_, graph.settings)}, {}};
  for (const Annotator* annotator : annotators_) {
    Context context = contexts_.of(*annotator, area_.surface, area_, graph.settings);
    const double reach = annotator->reach(context);
    if (reach > kFurthestTileReach) break;
    plugins.reach = std::max(plugins.reach, reach);
    plugins.annotators.emplace_back(annotator, std::move(context));
  }
  if (plugins.annotators.empty() && !annotators_.empty()) return std::nullopt;
  return plugins;
}

bool TiledArea::fill(Graph& graph, const Generator& generator, Reporter& reporter, std::vector<Rejection>& rejections) {
  const std::optional<TilePlugins> plugins = pluginsFor(graph, generator);
  if (!plugins) return false;
  LooseEnds loose = joinTiles(tiling_, *plugins, links_, reporter, graph);
  append(rejections, std::move(loose.rejections));
  const auto rest = std::span(annotators_).subspan(plugins->annotators.size());
  if (!rest.empty()) area_.impliedBorders = impliedBordersOf(area_.surface);
  for (const Annotator* annotator : rest) {
    const Context context = contexts_.of(*annotator, area_.surface, area_, graph.settings);
    admit(annotator->annotate(context, graph), context, graph, reporter, rejections);
  }
  finish(graph, std::move(loose));
  return true;
}

void TiledArea::store(Graph blank, const Generator& generator) const {
  if (const auto plugins = pluginsFor(blank, generator)) storeTileGraphs(tiling_, *plugins, links_, blank);
}

void TiledArea::finish(Graph& graph, LooseEnds loose) const {
  const Surface& surface = area_.surface;
  const auto cellAt = [&](Vec3 feet) { return surface.locate(feet).value_or(Spot{{}, kNoCell}).cell; };
  // Those that were added to the whole graph.
  for (const Node& node : std::span(graph.nodes).subspan(loose.cellOfNode.size())) {
    loose.cellOfNode.push_back(node.inAir ? kNoCell : cellAt(node.position));
  }
  for (const Cover& cover : std::span(graph.cover).subspan(loose.cellOfCover.size())) {
    loose.cellOfCover.push_back(cellAt(cover.position));
  }

  const std::vector<bool> kept =
      area_.starts.empty()
          ? std::vector(graph.nodes.size(), true)
          : nodesReachedFrom(cellsWalkedToFrom(area_.starts, surface, area_.zones), loose.cellOfNode, graph);
  std::vector<bool> servedIslands(surface.cells().size());
  const std::vector<CellId> islands = islandsOf(surface);
  for (NodeId id = 0; id < kept.size(); ++id) {
    if (kept[id] && loose.cellOfNode[id] != kNoCell) servedIslands[islands[loose.cellOfNode[id]]] = true;
  }
  const auto isServed = [&](CellId cell) { return cell != kNoCell && servedIslands[islands[cell]]; };

  std::size_t count = 0;
  for (std::size_t i = 0; i < graph.cover.size(); ++i) {
    if (isServed(loose.cellOfCover[i])) graph.cover[count++] = graph.cover[i];
  }
  graph.cover.resize(count);
  const auto settleBoundary = [&] {
    graph.boundary.reserve(loose.boundary.size());
    for (const auto& [border, cell] : loose.boundary) {
      if (isServed(cell)) graph.boundary.push_back(border);
    }
    sortBorders(graph.boundary);
    graph.boundary.erase(std::ranges::unique(graph.boundary).begin(), graph.boundary.end());
  };
  parallelFor(2, [&](std::size_t job) {
    if (job == 0) settleBoundary();
    if (job == 1) keepAndNumber(graph, kept);
  });
}

}  // namespace navbake
