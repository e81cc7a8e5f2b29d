// One tile's surface, from its triangles to its cells. Each stage looks a little further beyond the tile than the next
// one needs: erosion by 1.2 radii and a crack, and open ground by half a crack more. Probes across steep faces and rays
// that ask about solids are cast against the whole sector, so a distant edit that opens a solid can change a tile.
#include "bake/surface/tile_surface.h"

#include <numeric>

#include "bake/core/parallel.h"
#include "bake/surface/boundary.h"
#include "bake/surface/cells.h"

namespace navbake {

namespace {

/// Orders the cells, and each one's passages, by position. An edit then leaves the order of all others alone.
void sortCells(std::vector<Cell>& cells) {
  std::vector<std::tuple<double, double, double, CellId>> order;
  order.reserve(cells.size());
  for (CellId id = 0; id < cells.size(); ++id) {
    const Vec3 middle = meanCorner(cells[id].corners);
    order.emplace_back(middle.x, middle.y, middle.z, id);
  }
  std::ranges::sort(order);
  std::vector<CellId> numbers(cells.size());
  std::vector<Cell> sorted;
  sorted.reserve(cells.size());
  for (const auto& [x, y, z, id] : order) {
    numbers[id] = static_cast<CellId>(sorted.size());
    sorted.push_back(cells[id]);  // a copy has no spare room
  }
  for (Cell& cell : sorted) {
    for (Passage& passage : cell.passages) passage.to = numbers[passage.to];
    std::ranges::sort(cell.passages, {}, [](const Passage& each) { return std::pair(each.right.x, each.right.y); });
  }
  cells = std::move(sorted);
}

}  // namespace

double tileMargin(const AgentProfile& agent) { return layerMargin(agent) + crackOf(agent) / 2; }

void appendCells(std::vector<Cell>& cells, std::vector<Cell> more) {
  for (Cell& cell : more) {
    for (Passage& passage : cell.passages) passage.to += static_cast<CellId>(cells.size());
  }
  append(cells, std::move(more));
}

TileSurface buildTile(const Tile& tile, const Sector& sector, const Collision& collision, const AgentProfile& agent,
                      const std::function<void(double)>& advance, SolidQueries* queries) {
  const Faces faces = gatherFaces(sector, simplifyDetail(sector, tile.items, agent));
  std::vector<Piece> pieces = findOpenGround(faces, tile.core.grown(tileMargin(agent)), agent, collision, queries);
  advance(0.3);
  const GroundMesh groundMesh = stitch(std::move(pieces), faces, agent);
  advance(0.2);
  const std::vector<Layer> layers = splitIntoLayers(groundMesh, tile.core, agent);
  std::vector<Standable> standables =
      parallelMap(layers.size(), [&](std::size_t i) { return erodeLayer(layers[i], groundMesh, faces, agent); });
  advance(0.3);
  const std::vector<MergedLayer> mergedLayers = mergeLayers(layers, standables, groundMesh, tile.core, agent);

  TileSurface result;
  for (auto& cells :
       parallelMap(mergedLayers.size(), [&](std::size_t i) { return divideIntoCells(mergedLayers[i], agent); })) {
    appendCells(result.cells, std::move(cells));
  }
  sortCells(result.cells);
  std::vector<Box2> cores(layers.size());
  std::ranges::transform(layers, cores.begin(), &Layer::core);
  result.onCuts = sidesOnCuts(result.cells, cores);
  std::vector<bool> used(groundMesh.contours.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (standables[i].region.empty() && standables[i].boundary.empty()) continue;
    for (const std::uint32_t piece : layers[i].pieces) used[piece] = true;
    append(result.boundary, std::move(standables[i].boundary));
    for (const Piece& plug : standables[i].plugs) {
      if (const auto piece = clippedTo(layers[i].core, plug)) result.pieces.push_back(*piece);
    }
  }
  result.pieces.reserve(result.pieces.size() + static_cast<std::size_t>(std::ranges::count(used, true)));
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    if (const auto piece = clippedTo(tile.core, groundMesh.ground.pieces()[i])) result.pieces.push_back(*piece);
  }
  result.boundary = joinBorders(result.boundary);
  result.boundary.shrink_to_fit();
  advance(0.2);
  return result;
}

}  // namespace navbake
