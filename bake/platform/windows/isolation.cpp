#include "bake/platform/isolation.h"

namespace navbake {

std::optional<std::string> runIsolated(const std::function<std::string()>& work, std::chrono::seconds /*patience*/) {
  try {
    return work();
  } catch (...) {
    return std::nullopt;
  }
}

}  // namespace navbake
