#pragma once

#include <map>
#include <mutex>

#include "bake/surface/tile_store.h"

namespace navbake {

/// Keeps tiles in memory from one bake for the next.
class MemoryStore : public TileStore {
 public:
  std::optional<std::string> load(const std::string& key) override {
    const std::scoped_lock lock(mutex_);
    auto entry = older_.extract(key);
    const auto found = entry ? used_.insert(std::move(entry)).position : used_.find(key);
    return found == used_.end() ? std::nullopt : std::optional(found->second);
  }

  void save(const std::string& key, const std::string& bytes) override {
    const std::scoped_lock lock(mutex_);
    used_[key] = bytes;
  }

  /// Forgets the tiles that have not been loaded or saved since the last call, so that memory does not grow with edits.
  void forgetUnused() { older_ = std::exchange(used_, {}); }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> used_;
  std::map<std::string, std::string> older_;
};

}  // namespace navbake
