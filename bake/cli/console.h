#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <ostream>
#include <vector>

#include "bake/core/reporter.h"

namespace navbake {

/// Where a command prints: results to `out`; progress, warnings and errors to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool errIsTerminal = false;
  const std::atomic<bool>* stop = nullptr;  ///< set from another thread when the user interrupts

  /// Throws Stopped if so.
  void checkForStop() const;
};

/// The user has interrupted the command.
class Stopped : public std::exception {};

/// Prints warnings, draws a progress bar on a terminal, and times the stages.
class ConsoleReporter : public Reporter {
 public:
  struct StageTime {
    std::string name;
    double seconds = 0;
  };

  explicit ConsoleReporter(const Console& console) : console_(console) {}
  ConsoleReporter(const ConsoleReporter&) = delete;
  ConsoleReporter& operator=(const ConsoleReporter&) = delete;
  ~ConsoleReporter() override { clearBar(); }

  void warn(const std::string& message) override;
  void beginStage(std::string_view name) override;
  void advance(double share) override;

  /// Ends the last stage and takes the bar away.
  std::vector<StageTime> finish();
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  using Clock = std::chrono::steady_clock;

  void endStage();
  void drawBar();
  void clearBar();

  Console console_;
  std::mutex mutex_;
  std::vector<StageTime> stages_;
  std::vector<std::string> warnings_;
  Clock::time_point stageBegan_;
  double done_ = 0;
  int shownPercent_ = -1;  // -1: no bar is showing
};

}  // namespace navbake
