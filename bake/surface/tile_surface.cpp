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

/// Orders items by position, so that an edit leaves the order of all others alone. Returns the new number of each.
template <class T, class PositionOf>
std::vector<std::uint32_t> sortBy(std::vector<T>& items, PositionOf positionOf) {
  std::vector<std::pair<decltype(positionOf(items[0])), std::uint32_t>> order;
  order.reserve(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) order.emplace_back(positionOf(items[i]), i);
  std::ranges::sort(order);
  std::vector<std::uint32_t> numbers(items.size());
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const auto& [position, i] : order) {
    numbers[i] = static_cast<std::uint32_t>(sorted.size());
    sorted.push_back(items[i]);  // a copy has no spare room
  }
  items = std::move(sorted);
  return numbers;
}

/// And each one's passages.
void sortCells(std::vector<Cell>& cells) {
  const std::vector<CellId> numbers = sortBy(cells, [](const Cell& cell) {
    const Vec3 middle = meanCorner(cell.corners);
    return std::array{middle.x, middle.y, middle.z};
  });
  for (Cell& cell : cells) {
    for (Passage& passage : cell.passages) passage.to = numbers[passage.to];
    std::ranges::sort(cell.passages, {}, [](const Passage& each) { return std::pair(each.right.x, each.right.y); });
  }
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
  const auto cores = listOf(layers, &Layer::core);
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
  sortBy(result.boundary, [](const Border& border) {
    return std::array{border.from.x, border.from.y, border.from.z, border.to.x, border.to.y};
  });
  sortBy(result.pieces, [](const Piece& piece) {
    const Vec3 middle = piece.plane.lift(meanCorner(piece.outline));
    return std::array{middle.x, middle.y, middle.z};
  });
  advance(0.2);
  return result;
}

}  // namespace navbake
