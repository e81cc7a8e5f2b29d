#pragma once

#include <string>
#include <string_view>

namespace navbake {

/// Receives warnings and progress. The base class ignores both.
class Reporter {
 public:
  Reporter() = default;
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  virtual ~Reporter() = default;

  /// Called from one thread at a time, in the same order on every run.
  virtual void warn(const std::string& /*message*/) {}
  /// A stage begins, and the one before it is over.
  virtual void beginStage(std::string_view /*name*/) {}
  /// A further `share` of the current stage, from 0 to 1, is done. Called from any thread.
  virtual void advance(double /*share*/) {}
};

}  // namespace navbake
