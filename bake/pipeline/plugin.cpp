#include "bake/pipeline/plugin.h"

#include <algorithm>

#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {

std::string textOf(const Setting& setting, double value) {
  if (setting.kind == Setting::Kind::kSwitch) return value != 0 ? "true" : "false";
  return formatNumber(value, 6);
}

std::string rangeOf(const Setting& setting) {
  if (setting.kind == Setting::Kind::kSwitch) return "true or false";
  const auto choices = listOf(setting.choices, [&](double choice) { return textOf(setting, choice); });
  if (!choices.empty()) return joined(choices, " or ");
  return std::string(setting.kind == Setting::Kind::kWhole ? "a whole number " : "") + "from " +
         textOf(setting, setting.least) + " to " + textOf(setting, setting.most);
}

std::string flagOf(const std::string& plugin, const Setting& setting) {
  return setting.kind == Setting::Kind::kSwitch && setting.name == "on" ? plugin : plugin + "-" + setting.name;
}

std::optional<std::string> faultOf(const Setting& setting, double value) {
  const bool allowed = setting.choices.empty() ? value >= setting.least && value <= setting.most
                                               : std::ranges::find(setting.choices, value) != setting.choices.end();
  if (allowed && (setting.kind == Setting::Kind::kNumber || value == std::floor(value))) return std::nullopt;
  return "must be " + rangeOf(setting) + ", not " + formatExact(value);
}

}  // namespace navbake
