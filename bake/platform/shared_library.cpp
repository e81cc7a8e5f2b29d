#include "bake/platform/shared_library.h"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

namespace navbake {

std::optional<std::filesystem::path> programFile() {
  std::error_code error;
  const std::filesystem::path self = boost::dll::program_location(error);
  return std::filesystem::exists(self, error) ? std::optional(self) : std::nullopt;
}

struct SharedLibrary::Handle {
  boost::dll::shared_library library;
};

SharedLibrary::SharedLibrary(const std::filesystem::path& path, Where where)
    : handle_(new Handle{boost::dll::shared_library(
          where == Where::kAtPath ? std::filesystem::absolute(path) : path,
          boost::dll::load_mode::rtld_lazy | boost::dll::load_mode::search_system_folders)}) {}

SharedLibrary::AnyFunction* SharedLibrary::symbol(const char* name) const {
  return handle_->library.has(name) ? &handle_->library.get<AnyFunction>(name) : nullptr;
}

}  // namespace navbake
