#include "bake/pipeline/tiled/join_tiles.h"

#include <ranges>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// For the wanted tiles that have ground which is reached.
std::vector<TilePlan> plansFor(const Tiling& tiling, const TiledLinks& links) {
  std::vector<std::vector<const TestedLink*>> byTile(tiling.size());
  for (const TestedLink& link : links.all) {
    const std::uint32_t from = tiling.tileOf(link.hop.from.cell);
    byTile[from].push_back(&link);
    if (const std::uint32_t to = tiling.tileOf(link.hop.to.cell); to != from) byTile[to].push_back(&link);
  }
  const std::vector<std::uint32_t> tiles = tiling.wanted(0);
  return parallelCollect<TilePlan>(tiles.size(), [&](std::size_t i, std::vector<TilePlan>& plans) {
    const CellRange own = tiling.cellsOf(tiles[i]);
    const auto cells = std::views::iota(own.first, own.end);
    if (std::ranges::none_of(cells, [&](CellId cell) { return links.reached[cell]; })) return;
    TilePlan& plan = plans.emplace_back(TilePlan{tiles[i], {}, std::move(byTile[tiles[i]])});
    for (const CellId cell : cells) {
      for (const Passage& passage : tiling.surface().cells()[cell].passages) {
        if (passage.to >= own.end) plan.adjacent.push_back(passage.to);
      }
    }
    std::ranges::sort(plan.adjacent);
    plan.adjacent.erase(std::ranges::unique(plan.adjacent).begin(), plan.adjacent.end());
    std::ranges::stable_sort(plan.links, {}, [](const TestedLink* each) {
      const Vec3 from = each->link.route.front();
      const Vec3 to = each->link.route.back();
      return std::tuple(from.x, from.y, from.z, to.x, to.y, to.z, each->link.type);
    });
  });
}

class TileJoiner {
 public:
  TileJoiner(const Tiling& tiling, const TiledLinks& links, std::vector<TilePlan> plans, std::vector<TileGraph> parts)
      : tiling_(tiling),
        links_(links),
        plans_(std::move(plans)),
        parts_(std::move(parts)),
        numbers_(parts_.size()),
        nodeOfCell_(links.reached.size(), kNoNode),
        arrivals_(links.all.size(), kNoNode) {}

  LooseEnds run(Reporter& reporter, Graph& graph) && {
    for (std::size_t i = 0; i < parts_.size(); ++i) numberOwnNodes(i);
    graph.nodes.resize(loose_.cellOfNode.size());
    graph.cover.reserve(totalSize(parts_, &TileGraph::cover));
    loose_.boundary.reserve(totalSize(parts_, &TileGraph::boundary));
    parallelFor(parts_.size(), [&](std::size_t i) { moveOwnNodes(i, graph); });
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      addEdgesOfStandIns(i, graph);
      gatherLooseEnds(i, graph);
      for (const std::string& warning : parts_[i].warnings) reporter.warn(warning);
    }
    parallelFor(parts_.size(), [&](std::size_t i) { parts_[i] = {}; });
    return std::move(loose_);
  }

 private:
  [[nodiscard]] std::size_t indexOf(const TestedLink* link) const {
    return static_cast<std::size_t>(link - links_.all.data());
  }

  /// Those of the cells that are reached, and the ends of the links that are.
  void numberOwnNodes(std::size_t i) {
    const CellRange own = tiling_.cellsOf(plans_[i].tile);
    std::vector<NodeId>& numbers = numbers_[i] = std::vector(parts_[i].nodes.size(), kNoNode);
    const auto number = [&](NodeId node, CellId cell) {
      if (numbers[node] != kNoNode) return numbers[node];
      loose_.cellOfNode.push_back(cell);
      return numbers[node] = static_cast<NodeId>(loose_.cellOfNode.size() - 1);
    };
    for (CellId cell = own.first; cell < own.end; ++cell) {
      if (links_.reached[cell]) nodeOfCell_[cell] = number(cell - own.first, cell);
    }
    for (std::size_t k = 0; k < plans_[i].links.size(); ++k) {
      const Hop& hop = plans_[i].links[k]->hop;
      if (!links_.reached[hop.from.cell]) continue;
      if (own.holds(hop.from.cell)) number(parts_[i].ends[k].first, hop.from.cell);
      if (own.holds(hop.to.cell)) {
        arrivals_[indexOf(plans_[i].links[k])] = number(parts_[i].ends[k].second, hop.to.cell);
      }
    }
  }

  /// Leaves the numbers of all of a tile's nodes, and the edges of its stand-ins with their new targets.
  void moveOwnNodes(std::size_t i, Graph& graph) {
    const std::vector<NodeId> own = numbers_[i];
    std::vector<NodeId>& numbers = numbers_[i];
    const TilePlan& plan = plans_[i];
    for (std::size_t k = 0; k < plan.adjacent.size(); ++k) {
      numbers[tiling_.cellsOf(plan.tile).size() + k] = nodeOfCell_[plan.adjacent[k]];
    }
    for (std::size_t k = 0; k < plan.links.size(); ++k) {
      if (tiling_.tileOf(plan.links[k]->hop.to.cell) != plan.tile) {
        numbers[parts_[i].ends[k].second] = arrivals_[indexOf(plan.links[k])];
      }
    }
    for (std::size_t id = 0; id < own.size(); ++id) {
      Node& node = parts_[i].nodes[id];
      for (Edge& edge : node.edges) edge.to = numbers[edge.to];
      std::erase_if(node.edges, [](const Edge& edge) { return edge.to == kNoNode; });
      if (own[id] != kNoNode) graph.nodes[own[id]] = std::move(node);
    }
  }

  void addEdgesOfStandIns(std::size_t i, Graph& graph) {
    const std::size_t first = tiling_.cellsOf(plans_[i].tile).size();
    for (std::size_t id = first; id < first + plans_[i].adjacent.size(); ++id) {
      if (numbers_[i][id] != kNoNode) append(graph.nodes[numbers_[i][id]].edges, std::move(parts_[i].nodes[id].edges));
    }
  }

  void gatherLooseEnds(std::size_t i, Graph& graph) {
    const CellId first = tiling_.cellsOf(plans_[i].tile).first;
    for (const auto& [cover, cell] : parts_[i].cover) {
      graph.cover.push_back(cover);
      loose_.cellOfCover.push_back(first + cell);
    }
    for (const auto& [border, cell] : parts_[i].boundary) loose_.boundary.emplace_back(border, first + cell);
    for (Rejection& rejection : parts_[i].rejections) {
      const auto spot = tiling_.surface().locate(rejection.route.front());
      if (!spot || links_.reached[spot->cell]) loose_.rejections.push_back(std::move(rejection));
    }
  }

  const Tiling& tiling_;
  const TiledLinks& links_;
  std::vector<TilePlan> plans_;
  std::vector<TileGraph> parts_;
  std::vector<std::vector<NodeId>> numbers_;  // in the whole graph, for each node of each part
  std::vector<NodeId> nodeOfCell_;
  std::vector<NodeId> arrivals_;  // for each link
  LooseEnds loose_;
};

}  // namespace

LooseEnds joinTiles(const Tiling& tiling, const TilePlugins& plugins, const TiledLinks& links, Reporter& reporter,
                    Graph& graph) {
  std::vector<TilePlan> plans = plansFor(tiling, links);
  std::vector<TileGraph> parts(plans.size());
  parallelInTurn(plans.size(), [&](std::size_t i) {
    parts[i] = graphOfTile(plans[i], tiling, plugins, graph);
    reporter.advance(1.0 / static_cast<double>(plans.size()));
  });
  return TileJoiner(tiling, links, std::move(plans), std::move(parts)).run(reporter, graph);
}

void storeTileGraphs(const Tiling& tiling, const TilePlugins& plugins, const TiledLinks& links, const Graph& blank) {
  const std::vector<TilePlan> plans = plansFor(tiling, links);
  parallelInTurn(plans.size(), [&](std::size_t i) { graphOfTile(plans[i], tiling, plugins, blank); });
}

}  // namespace navbake
