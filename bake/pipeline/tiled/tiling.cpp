#include "bake/pipeline/tiled/tiling.h"

#include "bake/core/digest.h"
#include "bake/core/parallel.h"

namespace navbake {

Tiling::Tiling(const Arena& arena, std::string settings, const TileWork& work)
    : surface_(arena.surface),
      arena_{arena.sector, arena.agent, arena.collision, surface_, arena.zones},
      settings_(std::move(settings)),
      work_(work),
      index_(surface_.tiles()) {
  const std::vector<Cell>& cells = surface_.cells();
  for (std::uint32_t tile = 0; tile < surface_.tiles().size(); ++tile) {
    const auto own = std::ranges::equal_range(cells, tile, {}, &Cell::tile);
    cells_.push_back(
        {static_cast<CellId>(own.begin() - cells.begin()), static_cast<CellId>(own.end() - cells.begin())});
  }
  if (work.store != nullptr) fingerprints_ = parallelMap(size(), [&](std::size_t tile) { return fingerprintOf(tile); });
}

std::vector<std::uint32_t> Tiling::wanted(int rings) const {
  std::vector<std::uint32_t> tiles = index_.around(work_.share, rings);
  std::erase_if(tiles, [&](std::uint32_t tile) { return cells_[tile].size() == 0; });
  return tiles;
}

std::string Tiling::fingerprintOf(std::size_t tile) const {
  const CellRange own = cells_[tile];
  ByteWriter out;
  out.put(coreOf(tile), surface_.tiles()[tile].digest);
  for (CellId id = own.first; id < own.end; ++id) {
    const Cell& cell = surface_.cells()[id];
    out.put(cell.corners, arena_.zones.fingerprintOf(cell), cell.passages.size());
    // Which cell of another tile is beyond a passage follows from that tile's own fingerprint.
    for (const auto& [to, right, left] : cell.passages) out.put(own.holds(to) ? to - own.first : ~0U, right, left);
  }
  return digestOf(out.bytes);
}

std::string Tiling::keyOf(std::size_t tile, std::span<const Box2> areas, const std::string& inputs) const {
  ByteWriter out;
  out.put(settings_, arena_.collision.opaque().origin(), coreOf(tile), inputs, arena_.zones.fingerprintOf(areas));
  for (const std::uint32_t near : index_.touching(areas)) out.put(fingerprints_[near]);
  return digestOf(out.bytes);
}

}  // namespace navbake
