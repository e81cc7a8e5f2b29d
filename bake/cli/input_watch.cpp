#include "bake/cli/input_watch.h"

#include <thread>

#include "bake/platform/read_file.h"

namespace navbake {

void InputWatch::add(const std::filesystem::path& file) { stamps_.emplace(file, stampOf(file)); }

InputWatch::Stamps InputWatch::look() const {
  Stamps now = stamps_;
  for (auto& [file, stamp] : now) stamp = stampOf(file);
  return now;
}

void InputWatch::waitForSave(const Console& console, const std::function<bool()>& otherChange) {
  const auto pause = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    console.checkForStop();
  };
  while (!hasChanged() && !otherChange()) pause();
  do {
    stamps_ = look();
    pause();
  } while (hasChanged());
}

}  // namespace navbake
