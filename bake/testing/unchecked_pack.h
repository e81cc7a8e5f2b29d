// For tests and fuzzing: loads a pack's tiles whatever their checksums, which would stop any damage from getting
// further.
#pragma once

#include "bake/core/bytes.h"
#include "bake/runtime/planner.h"
#include "bake/runtime/queries.h"
#include "bake/runtime/store.h"
#include "bake/runtime/tiles/tile_bytes.h"
#include "formats/graph/pack_header.h"

namespace navbake::testing {

/// Uses whatever loads in each way that a game might. Gives whether all of it did.
inline bool playUncheckedPack(std::string_view pack) {
  const Result<PackHeader> header = readPackHeader(pack, pack.size());
  if (!header || header->tilesAt + runtime::kIndexHeaderSize > pack.size()) return false;
  const std::string_view rest = pack.substr(header->tilesAt + runtime::kIndexHeaderSize);
  const std::size_t size =
      std::min<std::size_t>(ByteReader(pack.substr(header->tilesAt)).take<std::uint32_t>(), rest.size());
  auto directories = runtime::readIndex(rest.substr(0, size), size, rest.size());
  if (!directories || directories->empty()) return false;
  for (runtime::TileEntry& entry : directories->front().entries) {
    entry.checksum = checksumOf(rest.substr(entry.offset, entry.size));
  }
  NavGraph graph(std::make_unique<runtime::Store>(std::move(directories->front())));
  bool whole = true;
  for (TileId tile = 0; tile < graph.tileCount(); ++tile) {
    const TileInfo info = graph.tile(tile).value_or(TileInfo{});
    whole = graph.loadTile(tile, rest.substr(info.offset, info.size)) && whole;
  }
  Planner planner(graph);
  SeededRandom random(1);
  const auto place = [&] { return PathEnd{graph.randomLocation(random).value_or(Location{}).position, {}}; };
  for (const Search search : {Search::kShortest, Search::kQuick, Search::kAStar}) {
    const Actor actor(random.between(0, 0.8));
    planner.find({place(), place(), actor, search, true, true, search == Search::kAStar});
    planner.reaches(place(), place(), actor);
    raycast(graph, place(), place().point, actor);
    moveAlongGround(graph, place(), place().point, actor);
    nearestWall(graph, place(), 3, actor);
    static_cast<void>(graph.addObstacle({Cylinder{place().point, 0.5, 2}}));
    if (search == Search::kQuick) graph.dropTile(0);
  }
  return whole;
}

}  // namespace navbake::testing
