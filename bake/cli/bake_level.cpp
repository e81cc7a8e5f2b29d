#include "bake/cli/bake_level.h"

#include <fstream>
#include <set>

#include "bake/cli/depfile.h"
#include "bake/cli/describe.h"
#include "bake/cli/output_guard.h"
#include "bake/core/bytes.h"
#include "bake/core/digest.h"
#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/mend/mend.h"
#include "bake/pipeline/stores/tile_cache.h"
#include "bake/platform/read_file.h"
#include "bake/platform/shared_library.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

void warnOfRejections(const std::vector<Rejection>& rejections, const Frame& frame, Reporter& reporter) {
  const auto failed = [](const Rejection& rejection) { return rejection.failedCheck; };
  const auto first = std::ranges::find_if(rejections, failed);
  if (first == rejections.end()) return;
  reporter.warn(countOf(static_cast<std::size_t>(std::ranges::count_if(rejections, failed)), "proposed edge") +
                " left out by the physical test; the first, from " + formatPoint(frame.toFile(first->route.front())) +
                " to " + formatPoint(frame.toFile(first->route.back())) + ": " + first->reason);
}

void warnOfIdleRules(const Options& options, const Scene& scene, Reporter& reporter) {
  const auto tagged = taggedNames(scene);
  for (const auto& [tag, origin] : options.tagOrigins) {
    if (!tagged.contains(tag)) reporter.warn(origin + " matches nothing in the level");
  }
  for (const PropertyRule& rule : options.import.properties) {
    if (std::ranges::none_of(scene.sectors, [&](const Sector& sector) { return matchesAny(rule, sector); })) {
      reporter.warn(rule.origin + " matches nothing in the level");
    }
  }
}

/// A block at a time, since fresh memory for the whole would take longer than the hash.
std::string digestOfFile(const fs::path& path) {
  requireReadable(path);
  std::ifstream in(path, std::ios::binary);
  std::string block(1U << 16U, '\0');
  std::string digests;
  while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
    digests += digestOf({block.data(), static_cast<std::size_t>(in.gcount())});
  }
  return digestOf(digests);
}

/// The program's own bytes and those of its plugin libraries, since any change to them may change a tile. Where the
/// program's cannot be read, its version.
std::string digestOfBuild(std::span<const fs::path> plugins) {
  const auto program = programFile();
  std::string digest = program ? digestOfFile(*program) : digestOf(NAVBAKE_VERSION);
  for (const fs::path& plugin : plugins) digest = digestOf(digest.append(digestOfFile(plugin)));
  return digest;
}

/// The graphs of one method and agent.
struct Summary {
  std::string method;
  std::string agent;
  GraphCounts counts;

  [[nodiscard]] Json json() const {
    std::map<std::string, std::size_t> edges;
    for (const auto& [type, count] : counts.edges) edges[std::string(nameOf(type))] = count;
    return {
        {"method", method}, {"agent", agent}, {"sectors", counts.sectors}, {"nodes", counts.nodes}, {"edges", edges}};
  }
};

class LevelBake {
 public:
  /// Whatever can be refused is refused here, before the long work begins.
  LevelBake(const std::vector<fs::path>& levels, const LoadedOptions& options, const RunOptions& run,
            const Console& console, LevelRecord& record)
      : levels_(levels),
        options_(options),
        run_(run),
        console_(console),
        record_(record),
        reporter_(console),
        file_(record.output) {
    if (!run.cache.empty() && run.shards.empty()) cache_ = std::make_unique<TileCache>(run.cache, build());
    if (!run.shards.empty()) shards_.emplace(run.shards);
  }

  int run(const Registry& registry) {
    ShardWriter shard(cache_.get());
    runWithThreads(options_.threads, [&] {
      read();
      if (run_.share) {
        bakeShare(scene_, options_.bake, registry, reporter_, *run_.share, shard, cache_.get());
      } else {
        result_ = bakeCompactly(scene_, options_.bake, registry, reporter_, tileStore());
      }
    });
    // What was read may have been half of a save. The next bake has the whole.
    if (run_.watch != nullptr && run_.watch->inputs.hasChanged()) return 0;
    warnOfRejections(result_.rejections, scene_.frame, reporter_);
    if (cache_ && cache_->unsaved() > 0) {
      reporter_.warn(run_.cache.string() + ": " + countOf(cache_->unsaved(), "tile stage") +
                     " could not be saved; is the cache full or read-only?");
    }
    record_.report["warnings"] = reporter_.warnings();
    if (run_.warningsAreErrors && !reporter_.warnings().empty()) {
      reporter_.finish();
      console_.err << "error: " << scene_.source << ": " << countOf(reporter_.warnings().size(), "warning")
                   << ", so nothing is written\n";
      return 1;
    }
    reporter_.beginStage("write");
    for (const auto sectors : levelsAmong<CompactGraph>(result_.graphs, &CompactGraph::head)) {
      summaries_.push_back({sectors[0].head.method, sectors[0].head.agent.name, GraphCounts(sectors)});
    }
    write(shard);
    recordResult(reporter_.finish());
    if (!run_.quiet) printResult(shard);
    return 0;
  }

 private:
  void read() {
    reporter_.beginStage("import");
    ImportOptions import = options_.import;
    if (run_.watch != nullptr) {
      import.beforeReading = [&](const fs::path& file) { run_.watch->inputs.add(file); };
      std::ranges::for_each(record_.inputs, import.beforeReading);
    }
    scene_ = importScenes(levels_, import);
    for (const std::string& warning : scene_.warnings) reporter_.warn(warning);
    for (const std::string& input : scene_.files) {
      requireNotInput(record_.output, input, fileOfMap(options_.into));
      record_.inputs.emplace_back(input);
      if (run_.watch != nullptr) run_.watch->inputs.add(input);
    }
    warnOfIdleRules(options_, scene_, reporter_);
    mend(scene_, options_.bake);
    if (!record_.ruleTarget.empty()) record_.rule = makeRule(record_.ruleTarget, record_.inputs, reporter_);
  }

  [[nodiscard]] std::string build() const {
    if (run_.watch == nullptr) return digestOfBuild(options_.plugins);
    if (run_.watch->build.empty()) run_.watch->build = digestOfBuild(options_.plugins);
    return run_.watch->build;
  }

  [[nodiscard]] ShardOrigin origin() const {
    return {build(), digestOf(bytesOf(digestsOf(scene_))), hashOfSettings(options_.bake)};
  }

  TileStore* tileStore() {
    if (run_.watch != nullptr && !cache_) return &run_.watch->tiles;
    if (!shards_) return cache_.get();
    shards_->requireFrom(origin());
    return &*shards_;
  }

  void write(const ShardWriter& shard) {
    const TextSink sink = [&](std::string_view bytes) {
      console_.checkForStop();
      file_.write(bytes);
    };
    if (run_.share) {
      shard.write(*run_.share, origin(), sink);
    } else if (options_.into.empty()) {
      runWithThreads(options_.threads,
                     [&] { writeGraphDocument(result_.graphs, scene_.frame, {.spread = parallelFor}, sink); });
    } else {
      const std::vector<Graph> graphs = wholeGraphs(std::move(result_.graphs), scene_.frame);
      rewriteMap(options_.into, file_, console_.err, [&](const XmlMap& map, const TextSink& intoMap) {
        for (SectionPlace& old : map.sectionsOutdatedBy(graphs)) {
          outdated_.insert(old.attributes["method"] + " for " + inQuotes(old.attributes["agent"]));
        }
        map.writeWith(graphs, intoMap, options_.embed);
      });
      return;
    }
    file_.commit();
  }

  void recordResult(const std::vector<ConsoleReporter::StageTime>& stages) {
    Json& report = record_.report;
    report["changed"] = !file_.wasUnchanged();
    report["triangles"] = triangleCount(scene_);
    report["graphs"] = listOf(summaries_, &Summary::json);
    if (cache_) report["tiles"] = {{"cached", cache_->askedFor() - cache_->built()}, {"built", cache_->built()}};
    double total = 0;
    std::vector<std::string> parts;
    Json& times = report["stages"] = Json::object();
    for (const auto& [name, seconds] : stages) {
      total += seconds;
      times[name] = rounded(times.value(name, 0.0) + seconds);  // each agent has a stage of that name
      parts.push_back(name + " " + formatNumber(seconds));
    }
    report["seconds"] = rounded(total);
    times_ = formatNumber(total) + " s (" + joined(parts) + ")";
  }

  void printResult(const ShardWriter& shard) const {
    constexpr std::size_t kNamesShown = 8;
    std::ostream& out = file_.isStream() ? console_.err : console_.out;  // the stream may be standard output
    if (!options_.config.empty()) out << "Settings from " << options_.config.string() << "\n";
    const auto names = listOf(levels_, [](const fs::path& level) { return level.string(); });
    out << "Read " << joined(names) << ": " << describe(scene_) << "\n" << describeTags(scene_, kNamesShown);
    if (cache_) {
      out << "Took " << cache_->askedFor() - cache_->built() << " of " << countOf(cache_->askedFor(), "tile stage")
          << " from the cache\n";
    }
    if (run_.share) out << "Baked " << countOf(shard.size(), "tile stage") << "\n";
    for (const auto& [method, agent, counts] : summaries_) {
      out << "Baked " << method << (options_.bake.agents.empty() ? "" : " for " + inQuotes(agent)) << ": "
          << describe(counts) << "\n"
          << describeTactics(counts);
    }
    for (const std::string& graph : outdated_) {
      out << "Took out " << graph << ", as the level has changed since its bake\n";
    }
    out << "Wrote " << record_.output.string() << " in " << times_ << (file_.wasUnchanged() ? "; it is unchanged" : "")
        << "\n";
  }

  const std::vector<fs::path>& levels_;
  const LoadedOptions& options_;
  const RunOptions& run_;
  const Console& console_;
  LevelRecord& record_;
  ConsoleReporter reporter_;
  AtomicFile file_;
  std::unique_ptr<TileCache> cache_;
  std::optional<ShardSet> shards_;
  Scene scene_;
  CompactResult result_;
  std::vector<Summary> summaries_;
  std::set<std::string> outdated_;  // the graphs that the map has lost
  std::string times_;
};

}  // namespace

fs::path outputPathOf(const LoadedOptions& options, std::vector<fs::path> levels) {
  if (options.output.empty()) {
    if (!options.into.empty()) return fileOfMap(options.into);
    // A folder's name may end in a slash, or be a dot.
    const bool folder = fileOfMap(levels[0]) != levels[0];
    return folder ? fs::proximate(fs::canonical(levels[0]) += ".nav.xml") : levels[0].replace_extension(".nav.xml");
  }
  levels.push_back(options.config);
  for (const fs::path& input : levels) requireNotInput(options.output, fileOfMap(input), fileOfMap(options.into));
  requireFittingName(options.output, fileOfMap(options.into));
  return options.output;
}

int bakeLevel(const std::vector<fs::path>& levels, const LoadedOptions& options, const RunOptions& run,
              const Registry& registry, const Console& console, LevelRecord& record) {
  validate(options.bake, registry);
  for (const fs::path& level : levels) requireReadable(record.inputs.emplace_back(fileOfMap(level)));
  append(record.inputs, run.shards);
  append(record.inputs, options.plugins);
  if (!options.config.empty()) record.inputs.push_back(options.config);
  if (!options.into.empty()) {
    record.inputs.push_back(fileOfMap(options.into));
    if (!openMap(options.into).isWorld() && options.embed == Embedding::kCel) {
      throw InputError(options.into.string() + ": is no Crystal Space world, so it has no sectors for --embed cel");
    }
  }
  for (const fs::path& shard : run.shards) requireNotInput(record.output, shard, {});
  if (options.into.empty()) {
    requireReplaceable(record.output, run.share ? kShardFile : kGraphFile);
  } else {
    requireReplaceableByCopy(record.output, fileOfMap(options.into), true);
  }
  return LevelBake(levels, options, run, console, record).run(registry);
}

}  // namespace navbake
