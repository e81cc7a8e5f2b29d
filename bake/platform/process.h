// What the program asks of the operating system about itself.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

namespace navbake {

/// Some steps do not look at the flag for a while. A result gets its name only when it is whole, so none is harmed if
/// the process is ended this long after the flag was set.
inline constexpr std::chrono::milliseconds kTimeToStop{500};

/// Runs `work` as the whole of the process, and exits with its status. On Ctrl-C or SIGTERM it sets the flag that it
/// gave to `work`, and the process dies by that signal, which tells a shell or Make to stop too. No other thread may
/// have started.
[[noreturn]] void runProcess(const std::function<int(const std::atomic<bool>& stop)>& work);

bool errorStreamIsTerminal();

}  // namespace navbake
