// A shard is the tiles that one machine has baked. shards.cpp gives the format.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "bake/surface/tile_store.h"

namespace navbake {

inline constexpr std::size_t kMostShards = 10000;

/// What all shards of one bake must agree on, each as a digest.
struct ShardOrigin {
  std::string build;  ///< of navbake
  std::string level;  ///< as it was read
  std::string settings;
};

/// Gathers tiles for a shard. It reads and fills `cache`, if there is one.
class ShardWriter : public TileStore {
 public:
  explicit ShardWriter(TileStore* cache) : cache_(cache) {}

  std::optional<std::string> load(const std::string& key) override;
  void save(const std::string& key, const std::string& bytes) override;

  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  void write(TileShare share, const ShardOrigin& origin, const std::function<void(std::string_view)>& sink) const;

 private:
  TileStore* cache_;
  std::mutex mutex_;
  std::map<std::string, std::string> tiles_;
};

/// By its name or its first bytes.
bool isShardFile(const std::filesystem::path& path);

/// All shards of one bake. Failures are InputError, and name the shard.
class ShardSet : public TileStore {
 public:
  /// Refuses one that is damaged, repeated or missing.
  explicit ShardSet(std::span<const std::filesystem::path> files);

  void requireFrom(const ShardOrigin& origin) const;

  std::optional<std::string> load(const std::string& key) override;
  /// Only for a tile that the shards lack, or whose answers this processor does not repeat.
  void save(const std::string& /*key*/, const std::string& /*bytes*/) override {}

 private:
  struct Shard {
    std::filesystem::path file;
    TileShare share;
    ShardOrigin origin;
  };
  /// Tiles are read again when they are needed, so that a large bake does not hold them twice.
  struct Extent {
    std::size_t shard = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::string digest;
  };

  void add(const std::filesystem::path& file);
  void requireWhole() const;

  std::vector<Shard> shards_;
  std::map<std::string, Extent> tiles_;
};

}  // namespace navbake
