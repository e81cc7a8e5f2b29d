// The bake of one level, from its files to its output.
#pragma once

#include "bake/cli/console.h"
#include "bake/cli/input_watch.h"
#include "bake/cli/load_options.h"
#include "bake/pipeline/registry.h"
#include "bake/pipeline/stores/memory_store.h"
#include "bake/pipeline/stores/shards.h"
#include "formats/file/json.h"

namespace navbake {

/// What the bakes of one `--watch` share.
struct WatchState {
  InputWatch inputs;
  MemoryStore tiles;
  std::string build;  ///< the digest of the code that is loaded, whose files may have changed since
};

/// How the bake is run. None of it changes a graph.
struct RunOptions {
  std::filesystem::path cache;
  std::optional<TileShare> share;             ///< bakes only these tiles, and writes them as a shard
  std::vector<std::filesystem::path> shards;  ///< takes the tiles from these
  bool quiet = false;
  bool warningsAreErrors = false;
  WatchState* watch = nullptr;
};

/// What came of it. It is filled in as the bake goes, so it also tells of one that fails.
struct LevelRecord {
  std::filesystem::path output;
  std::vector<std::filesystem::path> inputs;  ///< every file that was read
  Json report;
  std::filesystem::path ruleTarget;  ///< given if a depfile is wanted
  std::string rule;                  ///< for that
};

/// Where the result goes. Throws InputError if that would destroy an input.
std::filesystem::path outputPathOf(const LoadedOptions& options, std::vector<std::filesystem::path> levels);

/// Returns 0, or 1 if warnings are errors and there were some. Failures are thrown.
int bakeLevel(const std::vector<std::filesystem::path>& levels, const LoadedOptions& options, const RunOptions& run,
              const Registry& registry, const Console& console, LevelRecord& record);

}  // namespace navbake
