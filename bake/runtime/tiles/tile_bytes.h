// The part of a pack that the runtime streams. It holds the size and the checksum of an index, the index, and the bytes
// of each tile. The index has a Directory for each method and agent. A tile is its arrays, with all that loading needs
// worked out already, so loading only checks and copies them. Nothing that is read is taken on trust.
#pragma once

#include "bake/core/result.h"
#include "bake/runtime/tiles/tile.h"

namespace navbake::runtime {

/// The size and the checksum of the index.
inline constexpr std::size_t kIndexHeaderSize = 8;

/// For packGraphs. Each level must have passed faultIn.
std::string packTiles(std::span<const std::span<const Graph>> levels, double width = kUsualTileWidth);

/// Its tiles' bytes lie in a file from `first` up to `end`.
Result<std::vector<Directory>> readIndex(std::string_view bytes, std::uint64_t first, std::uint64_t end);
Result<Tile> readTile(std::string_view bytes, const Directory& directory, std::uint32_t number);

}  // namespace navbake::runtime
