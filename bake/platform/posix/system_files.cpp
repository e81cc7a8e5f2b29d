#include "bake/platform/system_files.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "bake/core/text.h"

namespace navbake {
namespace {

/// -1 unless the path stands for one that the process has open.
int descriptorNamedBy(const std::filesystem::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  const double number = path.parent_path() == "/dev/fd" ? parseNumber(path.filename().string()).value_or(-1) : -1;
  return static_cast<int>(std::clamp(number, -1.0, 1e9));
}

std::FILE* streamOf(int descriptor) { return descriptor < 0 ? nullptr : ::fdopen(descriptor, "wb"); }

bool keepAccessList(const std::filesystem::path& old, int fresh) {
  constexpr const char* kName = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = ::getxattr(old.c_str(), kName, list.data(), list.size());
  if (size > 0) return ::fsetxattr(fresh, kName, list.data(), static_cast<std::size_t>(size), 0) == 0;
  ::fremovexattr(fresh, kName);  // which the new file may have inherited from its folder
  return true;
}

}  // namespace

bool isOwnStream(const std::filesystem::path& path) { return descriptorNamedBy(path) >= 0; }

bool mayWrite(const std::filesystem::path& path) { return ::access(path.c_str(), W_OK) == 0; }

std::FILE* createFile(const std::filesystem::path& path) {
  return streamOf(::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
}

std::FILE* openDevice(const std::filesystem::path& path) {
  // A stream is not opened again, which a socket does not allow.
  const int stream = descriptorNamedBy(path);
  return streamOf(stream >= 0 ? ::fcntl(stream, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

bool syncToDisk(std::FILE* file) { return ::fsync(::fileno(file)) == 0 || errno == EINVAL; }

bool keepPermissions(const std::filesystem::path& old, std::FILE* file) {
  const int fresh = ::fileno(file);
  struct stat was{};
  if (::stat(old.c_str(), &was) != 0) return true;
  // Only root may give a file away; anyone may keep a group that they belong to.
  if (::fchown(fresh, was.st_uid, was.st_gid) != 0) {
    [[maybe_unused]] const int kept = ::fchown(fresh, static_cast<uid_t>(-1), was.st_gid);
  }
  // File systems with no permissions of their own refuse, and then there is nothing to keep.
  const bool set = ::fchmod(fresh, was.st_mode & 07777U) == 0;
  return (set || errno == EPERM || errno == ENOTSUP) && keepAccessList(old, fresh);
}

std::function<void()> lockFolder(const std::filesystem::path& folder, const std::function<void()>& beforeWaiting) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return [] {};
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    beforeWaiting();
    ::flock(descriptor, LOCK_EX);
  }
  return [descriptor] { ::close(descriptor); };
}

}  // namespace navbake
