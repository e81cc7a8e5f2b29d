// Each stage of a tile is saved whole as soon as it is done, so an interrupted bake resumes. Its key is a hash of what
// the stage depends on, its settings, and the bytes of the program and its plugin libraries. A checksum finds damage,
// but is no guard against forgery. Using a file renews its date, so that old ones can be pruned.
#include "bake/pipeline/stores/tile_cache.h"

#include "bake/core/digest.h"
#include "bake/core/error.h"
#include "bake/platform/atomic_file.h"
#include "bake/platform/read_file.h"

namespace navbake {

TileCache::TileCache(std::filesystem::path folder, std::string build)
    : folder_(std::move(folder)), build_(std::move(build)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (std::error_code ignored; !std::filesystem::is_directory(folder_, ignored)) {
    throw OutputError(folder_.string() + ": cannot be the cache's folder: " + error.message());
  }
}

std::filesystem::path TileCache::fileOf(const std::string& key) const {
  return folder_ / (digestOf(build_ + key) + ".navtile");
}

/// It covers the key too, so that a file which is copied over another is refused.
std::string TileCache::sealOf(const std::string& key, std::string_view bytes) const {
  return digestOf(build_ + key + digestOf(bytes));
}

std::optional<std::string> TileCache::load(const std::string& key) {
  ++askedFor_;
  const std::filesystem::path file = fileOf(key);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
  try {
    std::string bytes = readFile(file);
    if (bytes.size() < kDigestSize) return std::nullopt;
    const std::string seal = bytes.substr(bytes.size() - kDigestSize);
    bytes.resize(bytes.size() - kDigestSize);
    if (seal != sealOf(key, bytes)) return std::nullopt;
    // So that tiles which are no longer used can be told by their age.
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), error);
    return bytes;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void TileCache::save(const std::string& key, const std::string& bytes) {
  ++built_;
  try {
    AtomicFile file(fileOf(key));
    file.write(bytes);
    file.write(sealOf(key, bytes));
    file.skipSync();  // the seal shows up what a power cut loses
    file.commit();
  } catch (const OutputError&) {
    ++unsaved_;
  }
}

}  // namespace navbake
