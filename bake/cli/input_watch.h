#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "bake/cli/console.h"

namespace navbake {

/// Notices saves of a bake's inputs. It looks at each by its name a few times a second, which works on network drives,
/// and for editors that save by renaming.
class InputWatch {
 public:
  /// Notes how a file is now, unless it is known already. Call it before the file is read. The file need not exist.
  void add(const std::filesystem::path& file);
  [[nodiscard]] bool hasChanged() const { return look() != stamps_; }
  /// Returns once the files have changed, or `otherChange` holds, and they have then been left alone for a moment.
  /// Throws Stopped.
  void waitForSave(const Console& console, const std::function<bool()>& otherChange);

 private:
  using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps look() const;

  Stamps stamps_;
};

}  // namespace navbake
