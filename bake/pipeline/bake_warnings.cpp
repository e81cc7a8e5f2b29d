#include "bake/pipeline/bake_warnings.h"

#include <algorithm>

namespace navbake {

BakeWarnings::BakeWarnings(Reporter& inner, const BakeSettings& settings) : inner_(inner) {
  for (const AreaRule& rule : settings.areas) origins_.push_back(rule.origin);
  for (const DeclaredLink& link : settings.edits.links) origins_.push_back(link.origin);
  for (const EdgeEdit& edit : settings.edits.edges) origins_.push_back(edit.origin);
}

void BakeWarnings::warn(const std::string& message) {
  const auto isAbout = [&](const std::string& origin) { return message.starts_with(origin + " "); };
  if (std::ranges::any_of(excused_, isAbout)) return;
  const auto rule = std::ranges::find_if(origins_, isAbout);
  if (rule != origins_.end()) {
    held_[static_cast<std::size_t>(rule - origins_.begin())].push_back(message);
  } else if (given_.insert(message).second) {
    inner_.warn(message);
  }
}

void BakeWarnings::inEachSector(std::size_t sectors, const std::function<void(std::size_t)>& job) {
  std::map<std::size_t, std::vector<std::string>> everywhere;
  for (std::size_t sector = 0; sector < sectors; ++sector) {
    held_.clear();
    job(sector);
    if (sector == 0) everywhere = held_;
    std::erase_if(everywhere, [&](const auto& entry) { return !held_.contains(entry.first); });
  }
  for (const auto& entry : everywhere) {
    for (const std::string& message : entry.second) {
      if (given_.insert(message).second) inner_.warn(message);
    }
  }
}

}  // namespace navbake
