#include "bake/pipeline/generate.h"

#include <algorithm>

#include "bake/core/lists.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/tiling.h"
#include "bake/surface/surface_fields.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// Nodes are proposed so many at a time where they can be, since a proposal takes several times a graph's memory.
constexpr CellId kRun = 4096;

void generateCellByCell(const Generator& generator, const Context& whole, Draft& draft) {
  const std::vector<Cell>& cells = whole.surface.cells();
  for (CellId first = 0; first < cells.size(); first += kRun) {
    const CellId end = std::min(first + kRun, static_cast<CellId>(cells.size()));
    // With the earlier cells next to them, for the edges that lead there.
    std::vector<CellId> seen;
    for (CellId cell = first; cell < end; ++cell) {
      seen.push_back(cell);
      for (const Passage& passage : cells[cell].passages) {
        if (passage.to < first) seen.push_back(passage.to);
      }
    }
    sortUnique(seen);
    Box2 bounds;
    for (const CellId cell : seen) bounds.add(plan(cells[cell].corners[0]));
    Candidates part = generator.generate(whole.on(whole.surface.partOf(seen, std::array{bounds}), {}));
    if (part.nodes.size() != seen.size()) throw std::logic_error("a plugin proposed no node for a cell");
    part.nodes.erase(part.nodes.begin(), part.nodes.end() - (end - first));
    for (const auto& [from, to] : std::exchange(part.walks, {})) part.edges.push_back({from, {.to = to}, true});
    for (EdgeCandidate& each : part.edges) {
      each.from = seen.at(each.from);
      each.edge.to = seen.at(each.edge.to);
    }
    std::erase_if(part.edges, [&](const EdgeCandidate& each) { return std::max(each.from, each.edge.to) < first; });
    for (auto& warning : part.warningsIfAlone) warning.first = seen.at(warning.first);
    // What is said of the earlier cells has been taken already.
    std::erase_if(part.warningsIfAlone, [&](const auto& warning) { return warning.first < first; });
    const auto isEarlier = [&](Vec3 place) { return whole.surface.cellAt(place).value_or(kNoCell) < first; };
    std::erase_if(part.cover, [&](const Cover& cover) { return isEarlier(cover.position); });
    std::erase_if(part.rejections,
                  [&](const Rejection& each) { return first > 0 && std::ranges::all_of(each.route, isEarlier); });
    draft.take(std::move(part), EdgesTested::kAllButWalks);
  }
}

/// A node on each patch that has none and is not like the ground round it, so that edges lead into and out of water,
/// mud or a low passage however sparse the graph is.
void markZones(const Surface& shut, Draft& draft) {
  const std::vector<Cell>& cells = shut.cells();
  if (std::ranges::all_of(cells, [](const Cell& cell) { return cell.zone == 0; })) return;
  Candidates additions;
  Anchors anchors(draft.graph, shut, additions);
  const auto areaOf = [&](CellId cell) { return signedArea(cells[cell].corners); };
  for (const std::vector<CellId>& patch : patchesOf(shut)) {
    const CellId largest = std::ranges::max(patch, {}, areaOf);
    const bool speck = areaOf(largest) < std::pow(shut.agent().radius / 2, 2);
    if (speck || std::ranges::any_of(patch, [&](CellId cell) { return anchors.hasNodeIn(cell); })) continue;
    anchors.nodeAt(shut.spotIn(largest, plan(centroid(cells[largest].corners))));
  }
  draft.take(std::move(additions));
}

/// Nodes at the links' ends, the links between them, and walks that join them to the rest.
void attachLinks(const Surface& shut, Draft& draft) {
  if (draft.prepared.links.empty()) return;
  Candidates additions;
  Anchors anchors(draft.graph, shut, additions);
  for (const PackedLink& link : draft.prepared.links) {
    const auto [type, route, action] = link.unpacked();
    const auto from = shut.cellAt(route.front());
    const auto to = shut.cellAt(route.back());
    if (!from || !to) continue;  // beyond a door that no start gets through
    const NodeId first = anchors.nodeAt({route.front(), *from});
    const NodeId last = anchors.nodeAt({route.back(), *to});
    Edge edge{.to = last, .type = type, .vias = {route.begin() + 1, route.end() - 1}, .action = action};
    additions.edges.push_back({first, std::move(edge)});
    if (additions.edges.size() >= kRun) draft.take(std::exchange(additions, {}));
  }
  draft.take(std::move(additions));
}

}  // namespace

void Draft::take(Candidates candidates, EdgesTested tested) {
  for (const std::string& warning : candidates.warnings) reporter.warn(warning);
  if (!candidates.whyEmpty.empty()) whyEmpty = candidates.whyEmpty;
  append(warningsIfAlone, std::move(candidates.warningsIfAlone));
  append(rejections, addCandidates(std::move(candidates), contexts.on(prepared.surface, prepared), graph, tested));
}

std::vector<Spot> Context::placeByTile(const std::string& name, double reach, const Place& place) const {
  constexpr double kFurthest = 16;  // metres; with more, each place would be worked on many times
  if (tiling == nullptr || reach > kFurthest) return place(surface, kEverywhere);
  const Tiling& tiles = *tiling;
  return concatenated(parallelMap(tiles.size(), [&](std::size_t tile) {
    const std::array areas{tiles[tile].core.grown(reach)};
    const std::vector<CellId> cells = surface.cellsOver(areas);
    const auto describe = [&](ByteWriter& out) {
      out.put(name);
      for (const CellId cell : cells) out.put(surface.cells()[cell].corners[0]);
    };
    std::vector<Spot> spots = tiles.remembered(tile, areas, describe, [&] {
      std::vector<Spot> all = place(surface.partOf(cells, {}), areas[0]);
      // Cells are cut at the sides of tiles, so some spots lie just there. They go to one side only.
      const Vec2 nudge{1e-6, 1e-6};
      std::erase_if(all, [&](const Spot& spot) { return !tiles[tile].core.contains(plan(spot.position) + nudge); });
      return all;
    });
    for (Spot& spot : spots) spot.cell = cells.at(spot.cell);
    return spots;
  }));
}

void generate(const Generator& generator, const Tiling& tiling, Draft& draft) {
  const PreparedSector& prepared = draft.prepared;
  const Surface own = prepared.ownSurface();
  const Surface shut = prepared.withDoorsShut();
  const bool shutsDoors = generator.wantsDoorsShut() && shut.cells().size() < own.cells().size();
  setRouting(draft.graph.head, generator.routing());
  Context context = draft.contexts.of(generator, shutsDoors ? shut : own, prepared, draft.graph.head.settings);
  context.tiling = &tiling;
  if (generator.makesNodeOfEachCell()) {
    generateCellByCell(generator, context, draft);
  } else {
    draft.take(generator.generate(context), EdgesTested::kAllButWalks);
  }
  if (generator.wantsDoorsShut()) markZones(shut, draft);
  if (shutsDoors) draft.take(crossDoorways(draft.graph, draft.contexts.on(own, prepared), shut));
  draft.generated = draft.graph.nodes.size();
  attachLinks(shut, draft);
}

}  // namespace navbake
