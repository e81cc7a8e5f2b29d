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

  /// Exactly what was saved, or nothing.
  virtual std::optional<std::string> load(const std::string& key) = 0;
  virtual void save(const std::string& key, const std::string& bytes) = 0;
};

/// One of `count` runs of tiles. Tiles are numbered along a quadtree, so those of a run lie together.
struct TileShare {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] bool holds(std::size_t tile, std::size_t tiles) const { return tile * count / tiles == index; }
};

}  // namespace navbake
