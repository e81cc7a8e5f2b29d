#pragma once

#include <atomic>
#include <filesystem>

#include "bake/surface/tile_store.h"

namespace navbake {

/// Tiles in a folder, a file each, which any number of bakes may share. A file that is damaged is taken for absent.
class TileCache : public TileStore {
 public:
  /// `build` tells this build of navbake from all others. Throws OutputError if there can be no such folder.
  TileCache(std::filesystem::path folder, std::string build);

  std::optional<std::string> load(const std::string& key) override;
  /// A failure is only counted, since the bake can do without.
  void save(const std::string& key, const std::string& bytes) override;

  [[nodiscard]] std::size_t askedFor() const { return askedFor_; }
  [[nodiscard]] std::size_t built() const { return built_; }
  [[nodiscard]] std::size_t unsaved() const { return unsaved_; }

 private:
  [[nodiscard]] std::filesystem::path fileOf(const std::string& key) const;
  [[nodiscard]] std::string sealOf(const std::string& key, std::string_view bytes) const;

  std::filesystem::path folder_;
  std::string build_;
  std::atomic<std::size_t> askedFor_ = 0;
  std::atomic<std::size_t> built_ = 0;
  std::atomic<std::size_t> unsaved_ = 0;
};

}  // namespace navbake
