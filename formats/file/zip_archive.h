#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace navbake {

/// The files of one archive may unpack to this many bytes in all.
inline constexpr std::uint64_t kLargestUnpacked = std::uint64_t{2} << 30U;

/// Whether the bytes begin as a zip does.
bool isZip(std::string_view bytes);

/// A zip archive in memory. Nothing is ever unpacked to the disk. Every failure throws InputError.
class ZipArchive {
 public:
  /// Refuses a damaged archive, a name that leads out of it, and more than kLargestUnpacked.
  ZipArchive(std::string bytes, std::string source);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive();

  /// By their names, with forward slashes.
  [[nodiscard]] const std::map<std::string, std::uint64_t>& files() const { return files_; }
  [[nodiscard]] std::optional<std::string> read(const std::string& name) const;
  /// The whole archive with one file's contents replaced. The others are copied as they are, still packed.
  [[nodiscard]] std::string with(const std::string& name, std::string_view contents) const;

 private:
  class Handle;
  std::string bytes_;
  std::string source_;
  std::unique_ptr<Handle> handle_;
  std::map<std::string, std::uint64_t> files_;  // each one's index
};

}  // namespace navbake
