#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace navbake {

/// Runs `work` in a copy of the process, and returns what it gives; or nothing if it crashes, throws or computes for
/// longer than `patience`. The copy has only the calling thread, so `work` must wait for no other. Windows cannot
/// copy a process, so there `work` runs in this one, and only its exceptions are caught.
std::optional<std::string> runIsolated(const std::function<std::string()>& work, std::chrono::seconds patience);

}  // namespace navbake
