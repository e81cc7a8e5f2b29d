#include "bake/platform/atomic_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include <linux/limits.h>
#include <sys/xattr.h>
#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

constexpr mode_t kNewFileMode = 0666;  // less the umask
constexpr mode_t kWriteBits = S_IWUSR | S_IWGRP | S_IWOTH;

/// The file that `path` stands for, even if a link leads to one that does not exist yet.
std::filesystem::path resolved(std::filesystem::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && std::filesystem::is_symlink(path, error); ++hops) {
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  }
  return path.has_parent_path() ? path : "." / path;
}

/// -1 unless the path stands for one that the process has open.
int descriptorNamedBy(const std::filesystem::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  const double number = path.parent_path() == "/dev/fd" ? parseNumber(path.filename().string()).value_or(-1) : -1;
  return static_cast<int>(std::clamp(number, -1.0, 1e9));
}

std::filesystem::path unusedNameBeside(const std::filesystem::path& file) {
  std::random_device random;
  return file.parent_path() / (".navbake-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

bool hasSameBytes(int descriptor, const std::filesystem::path& file) {
  struct stat written{};
  std::error_code error;
  if (::fstat(descriptor, &written) != 0 ||
      std::cmp_not_equal(std::filesystem::file_size(file, error), written.st_size)) {
    return false;
  }
  std::ifstream old(file, std::ios::binary);
  std::string ours(std::size_t{1} << 16U, '\0');
  std::string theirs = ours;
  for (off_t offset = 0; offset < written.st_size;) {
    const ssize_t count = ::pread(descriptor, ours.data(), ours.size(), offset);
    if (count <= 0 || !old.read(theirs.data(), count) ||
        !std::equal(ours.begin(), ours.begin() + count, theirs.begin())) {
      return false;
    }
    offset += count;
  }
  return true;
}

}  // namespace

AtomicFile::AtomicFile(const std::filesystem::path& path) : shownPath_(path), target_(resolved(path)) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) fail("it is a folder");
  // Even if it is sent on to a file. It is not opened again, which a socket does not allow.
  const int stream = descriptorNamedBy(path);
  const bool ownStream = stream >= 0;
  // Renaming would succeed, but version control marks a file read-only to say that it is not checked out. Root passes
  // the test of access whatever the mode.
  if (exists && !ownStream && (::access(path.c_str(), W_OK) != 0 || (old.st_mode & kWriteBits) == 0)) {
    fail("it is read-only");
  }
  direct_ = exists && (ownStream || !S_ISREG(old.st_mode));
  if (direct_) {
    descriptor_ =
        ownStream ? ::fcntl(stream, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    check(descriptor_ >= 0);
    return;
  }
  // Only a trial, so that a bake which is killed before it writes leaves nothing behind.
  openTemporary();
  ::close(std::exchange(descriptor_, -1));
  ::unlink(std::exchange(temporary_, {}).c_str());
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::openTemporary() {
  if (descriptor_ >= 0) return;
  const std::filesystem::path name = unusedNameBeside(target_);
  descriptor_ = ::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode);
  if (descriptor_ < 0 && errno == ENOENT) fail("its folder does not exist");
  check(descriptor_ >= 0);
  temporary_ = name;
}

void AtomicFile::write(std::string_view bytes) {
  openTemporary();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    check(written > 0);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::keepPermissions() const {
  struct stat old{};
  if (::stat(target_.c_str(), &old) != 0) return;
  // Only root may give a file away; anyone may keep a group that they belong to.
  if (::fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int kept = ::fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
  }
  // File systems with no permissions of their own refuse, and then there is nothing to keep.
  check(::fchmod(descriptor_, old.st_mode & 07777U) == 0 || errno == EPERM || errno == ENOTSUP);
  keepAccessList();
}

void AtomicFile::keepAccessList() const {
  constexpr const char* kName = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  if (const ssize_t size = ::getxattr(target_.c_str(), kName, list.data(), list.size()); size > 0) {
    check(::fsetxattr(descriptor_, kName, list.data(), static_cast<std::size_t>(size), 0) == 0);
  } else {
    ::fremovexattr(descriptor_, kName);  // which the new file may have inherited from its folder
  }
}

void AtomicFile::commit(const std::function<void()>& lastCheck) {
  if (direct_) return;
  openTemporary();
  unchanged_ = hasSameBytes(descriptor_, target_);
  if (unchanged_) {
    if (lastCheck) lastCheck();
    return;
  }
  keepPermissions();
  check(!syncs_ || ::fsync(descriptor_) == 0 || errno == EINVAL);
  check(::close(std::exchange(descriptor_, -1)) == 0);
  if (lastCheck) lastCheck();
  check(::rename(temporary_.c_str(), target_.c_str()) == 0);
  temporary_.clear();
}

void AtomicFile::check(bool succeeded) const {
  if (!succeeded) fail(std::generic_category().message(errno));
}

void AtomicFile::fail(const std::string& cause) const {
  throw OutputError(shownPath_.string() + ": cannot be written: " + cause);
}

FolderLock::FolderLock(const std::filesystem::path& file, const std::function<void()>& beforeWaiting)
    : descriptor_(::open(resolved(file).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0 || ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  beforeWaiting();
  ::flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace navbake
