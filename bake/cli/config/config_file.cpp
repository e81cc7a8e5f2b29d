#include "bake/cli/config/config_file.h"

#include <algorithm>

#include "bake/cli/config/rule_lists.h"
#include "bake/cli/config/toml_values.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"

namespace navbake {
namespace {

constexpr std::uintmax_t kLargestConfig = 16U << 20U;

void readLimit(const Value& value, const std::string& table, Thresholds& thresholds) {
  std::vector<std::string> keys{"compare.queries", "compare.seed"};
  keys.reserve(keys.size() + kGates.size());
  for (const Gate& gate : kGates) keys.push_back(table + "." + std::string(gate.key));
  if (std::ranges::find(keys, value.key) == keys.end()) value.failUnknown(keys);
  const bool off = value.node.is_boolean() && !value.boolean();
  thresholds.limits[value.key.substr(value.key.find('.') + 1)] =
      off ? std::nullopt : std::optional(numberWithin(value, 0, 1e15));
}

/// Reads [compare], and in it a table for any method.
Thresholds readThresholds(const Value& table) {
  Thresholds thresholds;
  for (const Value& value : table.entries()) {
    if (value.key == "compare.queries") {
      thresholds.queries = wholeNumberWithin(value, 1, 100000);
    } else if (value.key == "compare.seed") {
      thresholds.seed = wholeNumberWithin(value, 0, 1e15);
    } else if (value.node.is_table()) {
      for (const Value& own : value.entries()) readLimit(own, value.key, thresholds);
    } else {
      readLimit(value, table.key, thresholds);
    }
  }
  return thresholds;
}

class ConfigReader {
 public:
  ConfigReader(const std::filesystem::path& path, std::span<const Option> known, Options& options,
               UnknownTables unknownTables)
      : folder_(path.parent_path()),
        source_(path.string()),
        known_(known),
        options_(options),
        unknownTables_(unknownTables) {}

  void readTable(const toml::table& table, const std::string& prefix) {
    for (const auto& [name, node] : table) {
      const Value value{node, prefix + std::string(name.str()), source_};
      if (value.key == "tags") {
        readTags(value);
      } else if (value.key == "entities" || value.key == "textures") {
        readBrushNames(value,
                       value.key == "entities" ? options_.import.brushes.entities : options_.import.brushes.textures);
      } else if (value.key == "compare") {
        options_.thresholds = readThresholds(value);
      } else if (value.key == "agents") {
        readAgents(value);
      } else if (!readRuleList(value, options_) && !readOption(value)) {
        const auto isWithin = [&](const Option& option) { return option.key.starts_with(value.key + "."); };
        if (std::ranges::any_of(known_, isWithin)) {
          readTable(value.table(), value.key + ".");
        } else if (!node.is_table() || unknownTables_ == UnknownTables::kRefuse) {
          value.failUnknown(keysLike(value));
        }
      }
    }
  }

 private:
  /// The names of tables for a table, and of options for anything else.
  [[nodiscard]] std::vector<std::string> keysLike(const Value& value) const {
    if (value.node.is_array_of_tables()) return {"area", "edit", "link", "object", "route", "waypoint"};
    if (!value.node.is_table()) return concatenated<std::string>({{"waypoint"}, listOf(known_, &Option::key)});
    std::vector<std::string> keys{"tags", "agents", "compare", "entities", "textures"};
    for (const Option& option : known_) {
      const std::string table = option.key.substr(0, option.key.find('.'));
      if (table != option.key && table != keys.back()) keys.push_back(table);
    }
    return keys;
  }

  bool readOption(const Value& value) {
    const auto option = std::ranges::find_if(known_, [&](const Option& candidate) {
      if (candidate.kind != ValueKind::kSwitch || value.key == candidate.key) return value.key == candidate.key;
      return value.key == std::string(candidate.key).insert(candidate.key.rfind('.') + 1, "no-");
    });
    if (option == known_.end()) return false;
    const std::vector<std::string> texts = textsOf(value, *option);
    withPlace(value.place() + value.key, [&] { option->set(options_, texts); });
    options_.configured.insert(option->flag);
    return true;
  }

  [[nodiscard]] std::vector<std::string> textsOf(const Value& value, const Option& option) const {
    switch (option.kind) {
      case ValueKind::kNumber:
        return {formatExact(value.number())};
      case ValueKind::kWord:
        return {value.word()};
      case ValueKind::kPath:
        return {value.word().empty() ? "" : (folder_ / value.word()).string()};
      case ValueKind::kSwitch:
        return {value.boolean() == (value.key == option.key) ? "true" : "false"};
      case ValueKind::kWords:
        return value.words();
      case ValueKind::kPaths:
        return listOf(value.words(), [&](const std::string& path) { return (folder_ / path).string(); });
      case ValueKind::kMounts: {
        std::vector<std::string> mounts = value.words();
        for (std::string& mount : mounts) {
          const std::size_t path = mount.find('=') + 1;
          if (path > 0 && path < mount.size()) {
            mount.replace(path, mount.size(), (folder_ / mount.substr(path)).string());
          }
        }
        return mounts;
      }
      case ValueKind::kPoints:
        break;
    }
    return listOf(value.points(),
                  [](Vec3 p) { return formatExact(p.x) + "," + formatExact(p.y) + "," + formatExact(p.z); });
  }

  /// Each list replaces the usual one.
  static void readBrushNames(const Value& table, BrushNames& names) {
    const auto keys = listOf(names, [&](const auto& entry) { return table.key + "." + entry.first; });
    for (const Value& entry : table.entries()) {
      if (std::ranges::find(keys, entry.key) == keys.end()) entry.failUnknown(keys);
      const std::string word = entry.key.substr(table.key.size() + 1);
      names[word] = table.patternsAt(word);
    }
  }

  /// A tag's table replaces the whole of its default rule.
  void readTags(const Value& tags) {
    std::vector<std::string> keys;
    for (std::size_t i = 1; i < kTagCount; ++i) keys.push_back("tags." + std::string(nameOf(static_cast<Tag>(i))));
    for (const Value& entry : tags.entries()) {
      const auto found = std::ranges::find(keys, entry.key);
      if (found == keys.end()) entry.failUnknown(keys);
      entry.requireOnly({"names", "materials", "except", "properties", "maybe-names", "maybe-materials"});
      const auto tag = static_cast<Tag>(found - keys.begin() + 1);
      const TagRule rule{entry.patternsAt("names"),       entry.patternsAt("materials"),
                         entry.patternsAt("except"),      entry.patternsAt("properties"),
                         entry.patternsAt("maybe-names"), entry.patternsAt("maybe-materials")};
      if (!hasTellingShape(tag) && (!rule.maybeNames.empty() || !rule.maybeMaterials.empty())) {
        entry.fail("only door, lod, foliage, decal and sky have a shape that can confirm a 'maybe-' pattern");
      }
      options_.import.tags[tag] = rule;
      if (rule != TagRule{}) options_.tagOrigins[tag] = entry.place() + "the rule " + entry.key;
    }
  }

  /// Each starts from [agent], which comes before it in the table's order.
  void readAgents(const Value& agents) {
    for (const Value& profile : agents.entries()) {
      Options own;
      own.bake.agent = options_.bake.agent;
      own.bake.agent.name = profile.key.substr(agents.key.size() + 1);
      if (own.bake.agent.name.empty()) profile.fail("an agent needs a name");
      std::vector<Option> keys;
      for (Option option : known_) {
        if (!option.key.starts_with("agent.")) continue;
        option.key.replace(0, std::string_view("agent").size(), profile.key);
        keys.push_back(std::move(option));
      }
      ConfigReader(source_, keys, own, UnknownTables::kRefuse).readProfile(profile);
      options_.bake.agents.push_back(own.bake.agent);
    }
  }

  void readProfile(const Value& profile) {
    const auto keys = listOf(known_, &Option::key);
    for (const Value& value : profile.entries()) {
      if (!readOption(value)) value.failUnknown(keys);
    }
  }

  std::filesystem::path folder_;
  std::string source_;
  std::span<const Option> known_;
  Options& options_;
  UnknownTables unknownTables_;
};

}  // namespace

std::optional<std::filesystem::path> findConfig(const std::filesystem::path& level) {
  for (const std::filesystem::path& path :
       {level / "bake.toml", level.parent_path() / "bake.toml", std::filesystem::path("bake.toml")}) {
    if (std::error_code error; std::filesystem::exists(path, error)) return path;
  }
  return std::nullopt;
}

void readConfig(const std::filesystem::path& path, std::span<const Option> known, Options& options,
                UnknownTables unknownTables) {
  const toml::table table = parseToml(decodeText(readFile(path, kLargestConfig)), path.string());
  ConfigReader(path, known, options, unknownTables).readTable(table, "");
  // What an area names as a volume is one, and must not block.
  for (const AreaRule& rule : options.bake.areas) append(options.import.tags[Tag::kArea].names, rule.volumes);
}

}  // namespace navbake
