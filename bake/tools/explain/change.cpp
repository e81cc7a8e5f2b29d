#include "bake/tools/explain/change.h"

#include "bake/core/pattern.h"
#include "bake/core/text.h"
#include "bake/model/object_label.h"

namespace navbake {
namespace {

constexpr std::string_view kByMaterial = "material:";

std::string shellWordFor(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return word + "'";
}

}  // namespace

Change removalOf(const Object& object) {
  std::string selector(object.name.empty() ? kByMaterial : "");
  for (const char c : labelOf(object)) {
    if (std::string_view("\\*?[(:").find(c) != std::string_view::npos) selector += '\\';
    selector += c;
  }
  return {.objects = {selector}};
}

std::string flagFor(const std::string& flag, const Object& object) {
  return labelOf(object).empty() ? "" : flag + " " + shellWordFor(*removalOf(object).objects.begin());
}

bool isRemoved(const Object& object, const Change& change) {
  return std::ranges::any_of(change.objects, [&](const std::string& selector) {
    return selector.starts_with(kByMaterial)
               ? MatchableName(object.material).matches({selector.substr(kByMaterial.size())})
               : isNamed(object, {selector});
  });
}

void Change::add(const Change& other, const AgentProfile& agent) {
  for (const AgentField& field : agentFields()) {
    const auto theirs = other.numbers.find(std::string(field.name));
    if (theirs == other.numbers.end()) continue;
    double& ours = numbers.insert(*theirs).first->second;
    const double own = field.name == "crouch-height" ? agent.crouchedHeight() : agent.*field.member;
    if (std::abs(theirs->second - own) > std::abs(ours - own)) ours = theirs->second;
  }
  switches.insert(other.switches.begin(), other.switches.end());
  tables.insert(other.tables.begin(), other.tables.end());
  objects.insert(other.objects.begin(), other.objects.end());
}

BakeSettings Change::appliedTo(BakeSettings settings) const {
  Properties values;
  for (const auto& [name, value] : numbers) values[name] = formatNumber(value);
  for (const std::string& name : switches) values[name] = "1";
  setNamedValues(settings.agent, values);
  settings.links = settings.links || switches.contains("links");
  if (tables.contains("area")) settings.areas.clear();
  if (tables.contains("edit")) settings.edits.edges.clear();
  return settings;
}

std::string Change::text() const {
  std::vector<std::string> flags;
  flags.reserve(switches.size() + numbers.size() + objects.size());
  for (const std::string& name : switches) flags.push_back("--" + name);
  for (const auto& [name, value] : numbers) flags.push_back(("--" + name + " ").append(formatNumber(value)));
  for (const std::string& name : objects) flags.push_back("--exclude " + shellWordFor(name));
  if (!flags.empty() && !otherFlags.empty()) flags.push_back(otherFlags);
  std::vector<std::string> parts;
  parts.reserve(tables.size() + 1);
  for (const std::string& table : tables) parts.push_back("removing an [[" + table + "]]");
  if (!flags.empty()) parts.push_back(joined(flags, " "));
  return joined(parts, ", and ");
}

}  // namespace navbake
