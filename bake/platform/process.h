// What the program asks of the operating system about itself.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>

namespace navbake {

/// Runs `work` as the whole of the process, and exits with its status. On Ctrl-C or SIGTERM it sets the flag that it
/// gave to `work`, and the process dies by that signal, which tells a shell or Make to stop too. No other thread may
/// have started.
[[noreturn]] void runProcess(const std::function<int(const std::atomic<bool>& stop)>& work);

bool errorStreamIsTerminal();

/// The file of the running program, where the system tells it.
std::optional<std::filesystem::path> programFile();

/// A shared library, which stays loaded for good.
class SharedLibrary {
 public:
  /// Throws std::runtime_error with the system's reason. The functions that it calls are looked for only as they are
  /// called, so that a library for another version gets as far as saying so.
  explicit SharedLibrary(const std::filesystem::path& path);

  /// Null if it has no function of that name.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_;
};

}  // namespace navbake
