#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace navbake {

/// Keeps what is worked out for tiles from one bake for another. A key stands for all that it was worked out from, but
/// the store must keep apart what different builds of navbake made. Any number of threads may call at once.
class TileStore {
 public:
  TileStore() = default;
  TileStore(const TileStore&) = delete;
  TileStore& operator=(const TileStore&) = delete;
  virtual ~TileStore() = default;

  /// Exactly what was saved, or nothing. The base class keeps nothing.
  virtual std::optional<std::string> load(const std::string& /*key*/) { return std::nullopt; }
  virtual void save(const std::string& /*key*/, const std::string& /*bytes*/) {}
};

/// One of `count` runs of tiles. Tiles are numbered along a quadtree, so those of a run lie together.
struct TileShare {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] bool holds(std::size_t tile, std::size_t tiles) const { return tile * count / tiles == index; }
};

/// Which tiles to build, and where to keep them. By default, all and nowhere.
struct TileWork {
  TileStore* store = nullptr;  ///< for the tiles of the share
  TileShare share;
  int rings = 0;                   ///< of other tiles round the share, that are built too
  TileStore* ringStore = nullptr;  ///< for those; it must be given if `store` is, and the share is not all

  [[nodiscard]] TileStore* storeOf(std::size_t tile, std::size_t tiles) const {
    return share.holds(tile, tiles) ? store : ringStore;
  }
};

}  // namespace navbake
