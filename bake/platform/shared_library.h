// The program's own file, and the libraries that it loads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace navbake {

/// The file of the running program, where the system tells it.
std::optional<std::filesystem::path> programFile();

/// A shared library, which stays loaded for good.
class SharedLibrary {
 public:
  enum class Where : std::uint8_t { kAtPath, kInSystem };

  /// Throws std::runtime_error with the system's reason. Where the system allows, the functions that it calls are
  /// looked for only as they are called, so that a library for another version gets as far as saying so.
  explicit SharedLibrary(const std::filesystem::path& path, Where where = Where::kAtPath);

  /// Null if it has no function of that name.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  using AnyFunction = void();
  AnyFunction* symbol(const char* name) const;

  struct Handle;
  const Handle* handle_;
};

}  // namespace navbake
