#include "bake/platform/atomic_file.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "bake/core/error.h"
#include "bake/platform/system_files.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// The file that `path` stands for, even if a link leads to one that does not exist yet.
fs::path resolved(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path.has_parent_path() ? path : "." / path;
}

fs::path unusedNameBeside(const fs::path& file) {
  std::random_device random;
  return file.parent_path() / (".navbake-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

bool haveSameBytes(const fs::path& written, const fs::path& old) {
  std::error_code error;
  std::uintmax_t left = fs::file_size(written, error);
  if (error || left != fs::file_size(old, error)) return false;
  std::ifstream first(written, std::ios::binary);
  std::ifstream second(old, std::ios::binary);
  for (std::string ours, theirs; left > 0; left -= ours.size()) {
    ours.resize(std::min<std::uintmax_t>(left, 1U << 16U));
    theirs.resize(ours.size());
    if (!first.read(ours.data(), std::ssize(ours)) || !second.read(theirs.data(), std::ssize(theirs)) ||
        ours != theirs) {
      return false;
    }
  }
  return true;
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path) : shownPath_(path), target_(resolved(path)) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_directory(old)) fail("it is a folder");
  // Renaming would succeed, but version control marks a file read-only to say that it is not checked out. Root passes
  // the test of access whatever the mode.
  const fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(old) && !isOwnStream(path) && (!mayWrite(path) || (old.permissions() & writing) == fs::perms::none)) {
    fail("it is read-only");
  }
  direct_ = fs::exists(old) && (isOwnStream(path) || !fs::is_regular_file(old));
  if (direct_) {
    file_ = openDevice(path);
    check(file_ != nullptr);
    return;
  }
  // Only a trial, so that a bake which is killed before it writes leaves nothing behind.
  openTemporary();
  discard();
}

void AtomicFile::discard() {
  if (file_ != nullptr) static_cast<void>(std::fclose(std::exchange(file_, nullptr)));
  std::error_code error;
  if (!temporary_.empty()) fs::remove(std::exchange(temporary_, {}), error);
}

void AtomicFile::openTemporary() {
  if (file_ != nullptr) return;
  const fs::path name = unusedNameBeside(target_);
  file_ = createFile(name);
  if (file_ == nullptr && errno == ENOENT) fail("its folder does not exist");
  check(file_ != nullptr);
  temporary_ = name;
}

void AtomicFile::write(std::string_view bytes) {
  openTemporary();
  check(bytes.empty() || (std::fwrite(bytes.data(), bytes.size(), 1, file_) == 1 && std::fflush(file_) == 0));
}

void AtomicFile::commit(const std::function<void()>& lastCheck) {
  if (direct_) return;
  openTemporary();
  unchanged_ = haveSameBytes(temporary_, target_);
  if (!unchanged_) {
    check(keepPermissions(target_, file_) && (!syncs_ || syncToDisk(file_)));
    check(std::fclose(std::exchange(file_, nullptr)) == 0);
  }
  if (lastCheck) lastCheck();
  if (unchanged_) return;
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) fail(error.message());
  temporary_.clear();
}

void AtomicFile::check(bool succeeded) const {
  if (!succeeded) fail(std::generic_category().message(errno));
}

void AtomicFile::fail(const std::string& cause) const {
  throw OutputError(shownPath_.string() + ": cannot be written: " + cause);
}

FolderLock::FolderLock(const fs::path& file, const std::function<void()>& beforeWaiting)
    : release_(lockFolder(resolved(file).parent_path(), beforeWaiting)) {}

}  // namespace navbake
