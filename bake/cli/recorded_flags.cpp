#include "bake/cli/recorded_flags.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

/// The rules for reading a level show in its hash, and must be given again.
bool decidesGraph(const Option& option) {
  static const std::set<std::string> kOthers{"method", "start", "site", "links", "up", "units-per-metre"};
  return option.group == "Agent" || option.group == "Links" || option.group == "Plugins" ||
         kOthers.contains(option.flag);
}

std::vector<std::string> wordsOf(const std::string& text) {
  const std::vector<std::string_view> words = splitAt(text);
  return {words.begin(), words.end()};
}

}  // namespace

std::string flagsToRecord(const Arguments& arguments, std::span<const Option> flags, const Options& options) {
  bool configured = !options.bake.agents.empty();
  std::set<std::string> given;
  for (const Option& option : flags) {
    if (!decidesGraph(option)) continue;
    configured = configured || options.configured.contains(option.flag);
    if (arguments.has("--" + option.flag)) given.insert(option.flag);
  }
  if (arguments.has("--config")) given.insert("config");
  if (!configured) return "";
  return given.empty() ? "none" : joined(std::vector(given.begin(), given.end()), " ");
}

RecordedFlags::RecordedFlags(const Graph& graph, const Arguments& arguments) : graph_(graph) {
  for (std::string& flag : wordsOf(propertyOf(graph.inputs, "flags").value_or(""))) flags_.insert(std::move(flag));
  // A config that was named then and is not now has not been deleted.
  known_ = !flags_.empty() && (!flags_.contains("config") || arguments.has("--config"));
}

std::vector<std::string> RecordedFlags::valuesOf(const Option& option) const {
  const std::string& flag = option.flag;
  if (flag == "start" || flag == "site") return wordsOf(propertyOf(graph_.inputs, flag).value_or(""));
  if (flag == "links") return {propertyOf(graph_.inputs, flag).value_or("true")};
  if (flag == "up") return {std::string(nameOf(graph_.frame.up))};
  if (flag == "units-per-metre") return {formatExact(graph_.frame.unitsPerMetre)};
  for (const AgentField& field : agentFields()) {
    const double value = graph_.agent.*field.member;
    if (field.name == flag && value >= field.least) return {formatExact(value)};
  }
  for (const AgentAbility& ability : agentAbilities()) {
    if (ability.name == flag) return {graph_.agent.*ability.member ? "true" : "false"};
  }
  const auto setting = graph_.settings.find(option.key);
  if (setting == graph_.settings.end() && flag == "min-margin") return {"0"};  // which is not recorded
  if (setting == graph_.settings.end()) return {};
  if (option.kind != ValueKind::kSwitch) return {setting->second};
  return {parseSwitch(setting->second).value_or(false) ? "true" : "false"};
}

void RecordedFlags::applyTo(Options& options, std::span<const Option> flags) const {
  for (const Option& option : flags) {
    if (!decidesGraph(option) || !has(option.flag)) continue;
    if (const std::vector<std::string> values = valuesOf(option); !values.empty()) option.set(options, values);
  }
}

}  // namespace navbake
