#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace navbake {

/// Writes a file that replaces the old one all at once, or not at all. The new file keeps the old one's permissions,
/// its access control list and, where allowed, its owner. A symbolic link is followed. A device or a pipe is written
/// directly. A file that already has the same bytes is left untouched, so that build tools see no change. Every failure
/// throws OutputError.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  /// Discards what was written, unless it was committed.
  ~AtomicFile() { discard(); }

  void write(std::string_view bytes);
  /// For a file that may be damaged by a power cut, to save waiting for the disk.
  void skipSync() { syncs_ = false; }
  /// `lastCheck` is called just before the old file is replaced, and may throw to keep it.
  void commit(const std::function<void()>& lastCheck = {});
  [[nodiscard]] bool isStream() const { return direct_; }
  /// Whether commit found nothing to change.
  [[nodiscard]] bool wasUnchanged() const { return unchanged_; }

 private:
  [[noreturn]] void fail(const std::string& cause) const;
  void check(bool succeeded) const;
  void openTemporary();
  void discard();

  std::filesystem::path shownPath_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // empty until there is something to write
  std::FILE* file_ = nullptr;
  bool direct_ = false;
  bool unchanged_ = false;
  bool syncs_ = true;
};

/// While it lives, no other bake reads and replaces a file in the same folder. Does nothing on a file system that has
/// no locks.
class FolderLock {
 public:
  /// Calls `beforeWaiting` if another process holds the lock.
  FolderLock(const std::filesystem::path& file, const std::function<void()>& beforeWaiting);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { release_(); }

 private:
  std::function<void()> release_;
};

}  // namespace navbake
