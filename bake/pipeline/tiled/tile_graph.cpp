#include "bake/pipeline/tiled/tile_graph.h"

#include <numeric>
#include <stdexcept>

#include "bake/core/parallel.h"
#include "bake/links/link_check.h"
#include "bake/links/link_fields.h"
#include "bake/pipeline/admit.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/served_ground.h"
#include "bake/surface/walk.h"

namespace navbake {

NAVBAKE_FIELDS(Rejection, route, reason, failedCheck);
NAVBAKE_FIELDS(TileGraph, nodes, ends, cover, boundary, rejections, warnings);

namespace {

/// Where the level can change a tile's graph: round its cells, the adjacent ones, and the links that leave it.
std::vector<Box2> surroundingsOf(const TilePlan& plan, const Tiling& tiling, double reach) {
  const AgentProfile& agent = tiling.arena().agent;
  // Past the plugins' reach, there must be room for the false edge of what the tile sees.
  const double margin = reach + 4 * agent.radius + 1;
  std::vector<Box2> areas{tiling.coreOf(plan.tile).grown(margin)};
  const auto add = [&](const Box3& box) {
    const Box2 area = navbake::plan(box).grown(margin);
    if (!areas[0].contains(area.lo) || !areas[0].contains(area.hi)) areas.push_back(area);
  };
  for (const CellId cell : plan.adjacent) add(boxAround(tiling.surface().cells()[cell].corners));
  for (const TestedLink* each : plan.links) {
    if (tiling.tileOf(each->hop.from.cell) != plan.tile) continue;
    // A teleport passes nothing on its way.
    add(each->hop.length == 0 ? boxAround(each->link.route.back(), each->link.route.back())
                              : boxAround(each->link.route));
  }
  return areas;
}

std::vector<CellId> cellsOver(std::span<const Box2> areas, const Surface& surface) {
  std::vector<CellId> cells;
  for (const Box2& area : areas) {
    surface.cellTree().forEach(column(area), [&](CellId cell) {
      if (plan(boxAround(surface.cells()[cell].corners)).touches(area)) cells.push_back(cell);
    });
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

std::vector<Border> bordersOver(std::span<const Box2> areas, const Tiling& tiling) {
  const BoxTree tree = BoxTree::of(areas, [](const Box2& area) { return column(area, 0, 0); });
  std::vector<Border> borders;
  for (const std::uint32_t near : tiling.index().touching(areas)) {
    const SurfaceTile& tile = tiling.surface().tiles()[near];
    for (const Border& border : std::span(tiling.surface().boundary()).subspan(tile.firstBorder, tile.borderCount)) {
      bool over = false;
      tree.forEach(column(plan(boxAround(border.from, border.to))), [&](std::uint32_t) { over = true; });
      if (over) borders.push_back(border);
    }
  }
  return borders;
}

/// A lift passes through the objects of its name, and names are in no tile's digest. This is a sum over their triangles
/// near it, since those come in no fixed order.
std::size_t namesakesOf(const Link& lift, const Arena& arena) {
  std::size_t sum = 0;
  const Sphere near{lift.route.front(), lengthOf(lift.route) + 2 * (arena.agent.height + kFurthestTileReach)};
  arena.collision.forEachNear(near, [&](const Triangle& triangle) {
    if (arena.sector.objects[triangle.object].name != lift.action.object) return;
    sum += std::hash<std::string>()(bytesOf(triangle.a, triangle.b, triangle.c));
  });
  return sum;
}

class TileGraphMaker {
 public:
  TileGraphMaker(const TilePlan& plan, std::span<const Box2> areas, const Tiling& tiling, const TilePlugins& plugins,
                 Graph blank)
      : plan_(plan),
        tiling_(tiling),
        plugins_(plugins),
        own_(tiling.cellsOf(plan.tile)),
        seen_(cellsOver(areas, tiling.surface())),
        firstOwn_(static_cast<CellId>(std::ranges::lower_bound(seen_, own_.first) - seen_.begin())),
        window_(tiling.surface().partOf(seen_, bordersOver(areas, tiling))),
        implied_(impliedBordersOf(window_)),
        graph_(std::move(blank)) {}

  TileGraph run() && {
    generate();
    attachEnds();
    for (const auto& [annotator, context] : plugins_.annotators) {
      Candidates candidates = annotator->annotate(narrowed(context, window_), graph_);
      if (!candidates.nodes.empty() || !candidates.edges.empty()) {
        throw std::logic_error("a plugin that states a reach proposed nodes or edges");
      }
      take(std::move(candidates));
    }
    keepOwnCover();
    findBoundary();
    for (NodeId id = 0; id < own_.size(); ++id) {
      graph_.nodes[id].ground = groundIn(tiling_.arena().zones.of(window_.cells()[firstOwn_ + id]));
    }
    for (Node& node : std::span(graph_.nodes).subspan(own_.size(), plan_.adjacent.size())) {
      node = {.edges = std::move(node.edges)};
    }
    result_.nodes = std::move(graph_.nodes);
    return std::move(result_);
  }

 private:
  [[nodiscard]] Context narrowed(const Context& whole, const Surface& surface) const {
    return {whole.sector, whole.frame,    whole.agent, whole.collision, surface,  whole.markers,
            false,        whole.settings, whole.zones, whole.edits,     implied_, tiling_.coreOf(plan_.tile)};
  }

  void take(Candidates candidates) {
    append(result_.warnings, std::move(candidates.warnings));
    append(result_.rejections, admit(std::move(candidates), narrowed(plugins_.generator.second, window_), graph_));
  }

  [[nodiscard]] std::vector<CellId> ownCells() const {
    std::vector<CellId> cells(own_.size());
    std::iota(cells.begin(), cells.end(), own_.first);
    return cells;
  }

  /// Of a cell of the window, its number in the tile.
  [[nodiscard]] std::optional<CellId> ownNumberOf(CellId cell) const {
    return own_.holds(seen_[cell]) ? std::optional(cell - firstOwn_) : std::nullopt;
  }

  void generate() {
    std::vector<CellId> cells = ownCells();
    append(cells, plan_.adjacent);
    const Surface surface = tiling_.surface().partOf(cells, {});
    Candidates candidates = plugins_.generator.first->generate(narrowed(plugins_.generator.second, surface));
    if (candidates.nodes.size() != cells.size()) throw std::logic_error("a plugin proposed no node for a cell");
    std::erase_if(candidates.edges,
                  [&](const EdgeCandidate& each) { return std::min(each.from, each.edge.to) >= own_.size(); });
    take(std::move(candidates));
  }

  void attachEnds() {
    if (plan_.links.empty()) return;
    std::vector<CellId> cells = ownCells();
    std::erase_if(cells,
                  [&](CellId cell) { return !tiling_.arena().zones.of(tiling_.surface().cells()[cell]).takesLinks(); });
    const Surface shut = tiling_.surface().partOf(cells, {});
    Candidates additions;
    // Whether a start reaches a link is not known here, so its ends must be free to go.
    Anchors anchors(graph_, shut, additions, Anchors::Joins::kOldNodes);
    const auto anchorAt = [&](Vec3 position, CellId cell) {
      if (!own_.holds(cell)) return kNoNode;
      return anchors.nodeAt({position, static_cast<CellId>(std::ranges::lower_bound(cells, cell) - cells.begin())});
    };
    for (const TestedLink* each : plan_.links) {
      const auto& [type, route, action] = each->link;
      const NodeId first = anchorAt(route.front(), each->hop.from.cell);
      NodeId last = anchorAt(route.back(), each->hop.to.cell);
      if (last == kNoNode) {
        last = static_cast<NodeId>(graph_.nodes.size() + additions.nodes.size());
        additions.nodes.push_back({.position = route.back()});
      }
      result_.ends.emplace_back(first, last);
      if (first == kNoNode) continue;
      additions.edges.push_back(
          {first, {.to = last, .type = type, .vias = {route.begin() + 1, route.end() - 1}, .action = action}});
    }
    take(std::move(additions));
  }

  void keepOwnCover() {
    for (const Cover& cover : graph_.cover) {
      const auto spot = window_.locate(cover.position);
      if (const auto cell = spot ? ownNumberOf(spot->cell) : std::nullopt) result_.cover.emplace_back(cover, *cell);
    }
  }

  void findBoundary() {
    const std::vector<CellId> islands = islandsOf(window_);
    std::vector<CellId> done;
    for (const Border& border : window_.boundary()) {
      done.clear();
      const auto isWanted = [&](CellId cell) {
        return ownNumberOf(cell) && std::ranges::find(done, islands[cell]) == done.end();
      };
      forEachCellBoundedBy(border, window_, isWanted, [&](CellId cell) {
        done.push_back(islands[cell]);
        result_.boundary.emplace_back(border, cell - firstOwn_);
      });
    }
    for (const auto& [border, cell] : implied_) {
      if (const auto number = ownNumberOf(cell)) result_.boundary.emplace_back(border, *number);
    }
  }

  const TilePlan& plan_;
  const Tiling& tiling_;
  const TilePlugins& plugins_;
  CellRange own_;
  std::vector<CellId> seen_;  // the sector's number for each cell of the window
  CellId firstOwn_;           // in the window
  Surface window_;
  std::vector<ImpliedBorder> implied_;
  Graph graph_;
  TileGraph result_;
};

}  // namespace

TileGraph graphOfTile(const TilePlan& plan, const Tiling& tiling, const TilePlugins& plugins, const Graph& blank) {
  const std::vector<Box2> areas = surroundingsOf(plan, tiling, plugins.reach);
  const auto inputs = [&] {
    ByteWriter out;
    out.put(std::string_view("graph"), blank.method, plugins.annotators.size(), areas);
    for (const TestedLink* each : plan.links) {
      out.put(each->link);
      if (each->link.action.kind == kLiftKind) out.put(namesakesOf(each->link, tiling.arena()));
    }
    return std::move(out.bytes);
  };
  return tiling.remembered(plan.tile, areas, inputs,
                           [&] { return TileGraphMaker(plan, areas, tiling, plugins, blank).run(); });
}

}  // namespace navbake
