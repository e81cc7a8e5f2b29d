#include "bake/cli/console.h"

#include <algorithm>

namespace navbake {

void Console::checkForStop() const {
  if (stop != nullptr && *stop) throw Stopped();
}

void ConsoleReporter::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  clearBar();
  console_.err << "warning: " << message << '\n';
  warnings_.push_back(message);
}

void ConsoleReporter::beginStage(std::string_view name) {
  console_.checkForStop();
  const std::scoped_lock lock(mutex_);
  endStage();
  stages_.push_back({std::string(name)});
  done_ = 0;
  drawBar();
}

void ConsoleReporter::advance(double share) {
  console_.checkForStop();
  const std::scoped_lock lock(mutex_);
  done_ += share;
  drawBar();
}

std::vector<ConsoleReporter::StageTime> ConsoleReporter::finish() {
  const std::scoped_lock lock(mutex_);
  endStage();
  return stages_;
}

void ConsoleReporter::endStage() {
  clearBar();
  const Clock::time_point now = Clock::now();
  if (!stages_.empty()) stages_.back().seconds = std::chrono::duration<double>(now - stageBegan_).count();
  stageBegan_ = now;
}

void ConsoleReporter::drawBar() {
  constexpr std::size_t kWidth = 30;
  const int percent = std::clamp(static_cast<int>(done_ * 100 + 0.01), 0, 100);
  if (!console_.errIsTerminal || stages_.empty() || percent == shownPercent_) return;
  shownPercent_ = percent;
  const std::size_t filled = kWidth * static_cast<std::size_t>(percent) / 100;
  console_.err << "\r[" << std::string(filled, '#') << std::string(kWidth - filled, '.') << "] " << percent << "% "
               << stages_.back().name << std::flush;
}

void ConsoleReporter::clearBar() {
  if (shownPercent_ >= 0) console_.err << "\r\x1b[K" << std::flush;
  shownPercent_ = -1;
}

}  // namespace navbake
