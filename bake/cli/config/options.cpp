#include "bake/cli/config/options.h"

#include <utility>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

using Values = std::vector<std::string>;

double numberFrom(const Values& values, const Setting& range) {
  const auto value = parseNumber(values.back());
  if (!value) throw InputError(inQuotes(values.back()) + " is not a finite number");
  if (const auto fault = faultOf(range, *value)) throw InputError(*fault);
  return *value;
}

std::filesystem::path pathFrom(const Values& values) {
  if (values.back().empty()) throw InputError("the file name is empty");
  return values.back();
}

std::string withStandard(std::string_view help, const std::string& standard) {
  return std::string(help) + " [" + standard + "]";
}

std::vector<Vec3> pointsFrom(const Values& values) {
  std::vector<Vec3> points;
  for (const std::string& value : values) {
    const auto point = parsePoint(value);
    if (!point || length(*point) > 1e12) throw InputError(inQuotes(value) + " is not a point; write it as X,Y,Z");
    points.push_back(*point);
  }
  return points;
}

void setStarts(Options& options, const Values& values) { options.bake.starts = pointsFrom(values); }

void setSites(Options& options, const Values& values) {
  std::erase_if(options.bake.markers, [](const Marker& marker) { return marker.tag == Tag::kSite; });
  for (const Vec3 point : pointsFrom(values)) options.bake.markers.push_back({.position = point, .tag = Tag::kSite});
}

void setThreads(Options& options, const Values& values) {
  options.threads = static_cast<int>(numberFrom(values, {.least = 0, .most = 1024, .kind = Setting::Kind::kWhole}));
}

Option optionFor(const std::string& plugin, const Setting& setting) {
  const std::string key = plugin + "." + setting.name;
  const bool isSwitch = setting.kind == Setting::Kind::kSwitch;
  return {flagOf(plugin, setting),
          key,
          isSwitch ? ValueKind::kSwitch : ValueKind::kNumber,
          "Plugins",
          withStandard(setting.help, textOf(setting, setting.standard)),
          [=](Options& options, const Values& values) {
            options.bake.pluginSettings[key] =
                isSwitch ? static_cast<double>(values.back() == "true") : numberFrom(values, setting);
          }};
}

void setUp(Options& options, const Values& values) {
  options.import.up = parseUpAxis(values.back());
  if (!options.import.up) throw InputError(inQuotes(values.back()) + " is not an axis; use x, y, z, -x, -y or -z");
}

/// A flag wins over the config, and so over each of its profiles.
template <class Value>
void setInEveryAgent(Options& options, Value AgentProfile::* member, Value value) {
  options.bake.agent.*member = value;
  for (AgentProfile& agent : options.bake.agents) agent.*member = value;
}

/// The choices are in the order of the enumeration.
template <class Choice>
Choice choiceFrom(const Values& values, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, values.back());
  if (found == choices.end()) throw InputError(inQuotes(values.back()) + " is not one of " + joined(choices));
  return static_cast<Choice>(found - choices.begin());
}

void setMounts(Options& options, const Values& values) {
  options.import.mounts.clear();
  for (const std::string& value : values) {
    const std::size_t equals = value.find('=');
    if (!value.starts_with('/') || equals == std::string::npos || equals + 1 == value.size()) {
      throw InputError(inQuotes(value) + " is not a mount; write it as /VIRTUAL/FOLDER=PATH");
    }
    options.import.mounts.push_back({value.substr(0, equals), value.substr(equals + 1)});
  }
}

Option selectorOption(const std::string& name, Patterns CollisionRules::* list, const std::string& help) {
  return {name,
          "collision." + name,
          ValueKind::kWords,
          std::string(kLevelGroup),
          help + "; may be repeated",
          [list](Options& options, const Values& values) {
            for (const std::string& value : values) {
              if (const auto fault = faultOfPattern(value)) {
                throw InputError(inQuotes(value) + " is not a pattern: " + *fault);
              }
            }
            options.import.collision.*list = values;
          }};
}

std::vector<Option> generalOptions() {
  const std::string level(kLevelGroup);
  return {
      {"output", "output", ValueKind::kPath, "Bake", "File to write [LEVEL's name with .nav.xml]",
       [](Options& options, const Values& values) { options.output = pathFrom(values); }},
      {"into", "into", ValueKind::kPath, "Bake", "XML map to put the graph in; with -o, a copy of it gets the graph",
       [](Options& options, const Values& values) { options.into = pathFrom(values); }},
      {"embed", "embed", ValueKind::kWord, "Bake",
       "How graphs go into a map: graph, meta or cel [meta in a world, else graph]",
       [](Options& options, const Values& values) {
         options.embed = choiceFrom<Embedding>(values, {"graph", "meta", "cel"});
       }},
      {"method", "method", ValueKind::kWords, "Bake", "How to build the graph; may be repeated [polygon]",
       [](Options& options, const Values& values) { options.bake.methods = values; }},
      {"start", "start", ValueKind::kPoints, "Bake", "Keep only what can be reached from here; may be repeated",
       setStarts},
      {"site", "site", ValueKind::kPoints, "Bake", "A characteristic point for the method voronoi; may be repeated",
       setSites},
      {"plugin", "plugin", ValueKind::kPaths, "Bake", "A plugin library to load; may be repeated",
       [](Options& options, const Values& values) { options.plugins.assign(values.begin(), values.end()); }},
      {"links", "links", ValueKind::kSwitch, "Bake", "Whether to find edges that are not followed on foot [yes]",
       [](Options& options, const Values& values) { options.bake.links = values.back() == "true"; }},
      {"link-saving", "link-saving", ValueKind::kNumber, "Links",
       withStandard("Walk that a link must save to be kept, in metres", formatExact(Thinning{}.saving)),
       [](Options& options, const Values& values) {
         options.bake.thinning.saving = numberFrom(values, {.least = 0, .most = 1e4});
       }},
      {"link-ratio", "link-ratio", ValueKind::kNumber, "Links",
       withStandard("That walk is counted from this many times the link's length", formatExact(Thinning{}.ratio)),
       [](Options& options, const Values& values) {
         options.bake.thinning.ratio = numberFrom(values, {.least = 1, .most = 100});
       }},
      {"min-margin", "min-margin", ValueKind::kNumber, "Links",
       withStandard("Least room for error of a jump or a drop that is kept, in metres", "0"),
       [](Options& options, const Values& values) {
         options.bake.thinning.leastMargin = numberFrom(values, {.least = 0, .most = 10});
       }},
      {"link-spacing", "link-spacing", ValueKind::kNumber, "Links",
       withStandard("Distance along an edge of the ground between searches for links, in metres",
                    formatExact(kLinkSpacing)),
       [](Options& options, const Values& values) {
         options.bake.linkSpacing = numberFrom(values, {.least = 0.05, .most = 100});
       }},
      {"agent", "use-agents", ValueKind::kWords, "Agent", "A profile of the config to bake for; may be repeated [all]",
       [](Options& options, const Values& values) { options.agentNames = values; }},
      {"threads", "threads", ValueKind::kNumber, "Bake", "Threads to use [0: one for each core]", setThreads},
      {"up", "up", ValueKind::kWord, level, "The level's up axis: x, y, z, -x, -y or -z [the file's own, or y]", setUp},
      {"mount", "mount", ValueKind::kMounts, level, "A folder or a zip for a world's virtual folder; may be repeated",
       setMounts},
      {"entry", "entry", ValueKind::kWord, level, "Which level of a zip or a .pk3 to read, if it holds several",
       [](Options& options, const Values& values) { options.import.entry = values.back(); }},
      {"sectors", "sectors", ValueKind::kWord, level, "What divides a mesh into sectors: volumes or nodes [volumes]",
       [](Options& options, const Values& values) {
         options.import.sectors = choiceFrom<SectorsFrom>(values, {"volumes", "nodes"});
       }},
      selectorOption("include", &CollisionRules::include,
                     "The only solid objects that collide: NAME, material:NAME, tag:NAME or property:KEY=VALUE"),
      selectorOption("exclude", &CollisionRules::exclude, "Objects to leave out"),
      selectorOption("two-sided", &CollisionRules::twoSided,
                     "Objects that bear weight whichever way their faces point"),
      selectorOption("flip", &CollisionRules::flip, "Objects to turn inside out"),
      {"collision-meshes", "collision.meshes", ValueKind::kWord, level,
       "What UCX_ and -col meshes do: replace, only or ignore [replace]",
       [](Options& options, const Values& values) {
         options.import.collision.meshes = choiceFrom<CollisionMeshes>(values, {"replace", "only", "ignore"});
       }},
      {"units-per-metre", "units-per-metre", ValueKind::kNumber, level,
       "The level's units in a metre; 100 for centimetres [the file's own, or 1]",
       [](Options& options, const Values& values) {
         options.import.unitsPerMetre = numberFrom(values, {.least = 1e-6, .most = 1e9});
       }},
  };
}

}  // namespace

void selectAgents(Options& options) {
  if (options.agentNames.empty()) return;
  std::vector<AgentProfile> known = std::exchange(options.bake.agents, {});
  known.push_back(options.bake.agent);
  const auto names = listOf(known, &AgentProfile::name);
  for (const std::string& name : options.agentNames) {
    const auto found = std::ranges::find(known, name, &AgentProfile::name);
    if (found == known.end()) throw InputError("no agent is named " + inQuotes(name) + suggestion(name, names));
    if (std::ranges::find(options.bake.agents, *found) == options.bake.agents.end()) {
      options.bake.agents.push_back(*found);
    }
  }
}

std::vector<Option> allOptions(const std::vector<PluginInfo>& plugins) {
  std::vector<Option> options = generalOptions();
  for (const AgentField& field : agentFields()) {
    const std::string name(field.name);
    const std::string standard = field.isSet({}) ? formatExact(AgentProfile{}.*field.member) : "none";
    options.push_back({name, "agent." + name, ValueKind::kNumber, "Agent",
                       withStandard(field.help, name == "gap" ? "half the radius" : standard),
                       [field](Options& target, const Values& values) {
                         setInEveryAgent(target, field.member,
                                         numberFrom(values, {.least = field.least, .most = field.most}));
                       }});
  }
  for (const AgentAbility& ability : agentAbilities()) {
    const std::string name(ability.name);
    options.push_back({name, "agent." + name, ValueKind::kSwitch, "Agent",
                       withStandard(ability.help, AgentProfile{}.*ability.member ? "yes" : "no"),
                       [ability](Options& target, const Values& values) {
                         setInEveryAgent(target, ability.member, values.back() == "true");
                       }});
  }
  for (const PluginInfo& plugin : plugins) {
    for (const Setting& setting : plugin.settings) options.push_back(optionFor(plugin.name, setting));
  }
  return options;
}

}  // namespace navbake
