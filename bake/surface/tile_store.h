#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace navbake {

/// Keeps the surfaces of tiles from one bake for another. A key stands for a tile's triangles and the agent's shape;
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

/// Every `count`th tile, from number `index`.
struct TileShare {
  std::size_t index = 0;
  std::size_t count = 1;
};

}  // namespace navbake
