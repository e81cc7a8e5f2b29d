#include "bake/pipeline/plugin.h"

#include "bake/core/text.h"

namespace navbake {

std::optional<std::string> faultOf(const Setting& setting, double value) {
  if (value >= setting.least && value <= setting.most) return std::nullopt;
  return "must be from " + formatNumber(setting.least, 6) + " to " + formatNumber(setting.most, 6) + ", not " +
         formatExact(value);
}

}  // namespace navbake
