#include "bake/platform/isolation.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace navbake {
namespace {

/// Calls read or write until all is done. Returns false if the other end has gone.
template <class Transfer>
bool transferAll(Transfer transfer, int descriptor, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = transfer(descriptor, static_cast<char*>(data) + done, size - done);
    if (count <= 0 && (count == 0 || errno != EINTR)) return false;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

[[noreturn]] void beTheCopy(const std::function<std::string()>& work, std::chrono::seconds patience,
                            int pipe) noexcept {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const auto seconds = static_cast<rlim_t>(patience.count());
  const rlimit time{seconds, seconds};
  const rlimit noCoreFile{0, 0};
  ::setrlimit(RLIMIT_CPU, &time);
  ::setrlimit(RLIMIT_CORE, &noCoreFile);
  for (const int fault : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) static_cast<void>(std::signal(fault, SIG_DFL));
  ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
  std::string result = work();
  std::size_t size = result.size();
  ::_exit(transferAll(::write, pipe, &size, sizeof size) && transferAll(::write, pipe, result.data(), size) ? 0 : 1);
}

struct Copy {
  Copy() = default;
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() {
    for (const int end : pipe) ::close(end);
    if (id > 0 && ::kill(id, SIGKILL) == 0) ::waitpid(id, nullptr, 0);
  }

  std::array<int, 2> pipe{-1, -1};
  pid_t id = -1;
};

}  // namespace

std::optional<std::string> runIsolated(const std::function<std::string()>& work, std::chrono::seconds patience) {
  Copy copy;
  if (::pipe2(copy.pipe.data(), O_CLOEXEC) == 0) copy.id = ::fork();
  if (copy.id < 0) throw std::system_error(errno, std::generic_category(), "a process cannot be started");
  if (copy.id == 0) beTheCopy(work, patience, copy.pipe[1]);
  ::close(std::exchange(copy.pipe[1], -1));
  std::size_t size = 0;
  if (!transferAll(::read, copy.pipe[0], &size, sizeof size)) return std::nullopt;
  std::string result(size, '\0');
  if (!transferAll(::read, copy.pipe[0], result.data(), size)) return std::nullopt;
  return result;
}

}  // namespace navbake
