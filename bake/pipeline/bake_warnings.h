#pragma once

#include <map>
#include <set>

#include "bake/core/reporter.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// Passes each warning on once, though several sectors, methods and agents may give it. A rule of the config that does
/// not apply is only worth a warning if it applies in no sector.
class BakeWarnings : public Reporter {
 public:
  BakeWarnings(Reporter& inner, const BakeSettings& settings);

  void warn(const std::string& message) override;
  void beginStage(std::string_view name) override { inner_.beginStage(name); }
  void advance(double share) override { inner_.advance(share); }

  /// Drops the warnings about a rule or a link that applies between sectors, and so in none.
  void excuse(const std::string& origin) { excused_.push_back(origin); }

  /// Calls job(sector) for each in turn, and then gives the warnings about rules that all of them gave.
  void inEachSector(std::size_t sectors, const std::function<void(std::size_t)>& job);

 private:
  Reporter& inner_;
  std::vector<std::string> origins_;  // of the rules
  std::vector<std::string> excused_;
  std::set<std::string> given_;
  std::map<std::size_t, std::vector<std::string>> held_;  // by rule, for the sector at hand
};

}  // namespace navbake
