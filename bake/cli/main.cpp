#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>
#include <vector>

#include "bake/cli/commands.h"
#include "bake/platform/heap.h"

namespace {

/// Lets the work unwind on Ctrl-C or SIGTERM, and then dies by the signal, which tells a shell or Make to stop too.
/// Signals must be blocked before any other thread starts.
class SignalWatch {
 public:
  SignalWatch() {
    sigemptyset(&signals_);
    for (const int number : {SIGINT, SIGTERM}) {
      struct sigaction action{};
      if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals_, number);
    }
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    std::thread([this] {
      int number = 0;
      sigwait(&signals_, &number);
      number_ = number;
      stop = true;
      // Some steps do not look up for a while. A result gets its name only when it is whole, so none is harmed.
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
      die();
    }).detach();
  }

  void die() {
    if (!dying_.exchange(true)) std::cerr << (::isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "") << "Stopped.\n";
    pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
    static_cast<void>(std::raise(number_));
  }

  std::atomic<bool> stop = false;

 private:
  sigset_t signals_{};
  std::atomic<int> number_ = 0;
  std::atomic<bool> dying_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  // Past a file-size limit, a write should fail with a message, not kill the process.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  navbake::tuneHeap();
  const std::vector<std::string> words(argv + 1, argv + argc);
  SignalWatch watch;
  const int status = navbake::runCommandLine(words, {std::cout, std::cerr, ::isatty(STDERR_FILENO) != 0, &watch.stop});
  if (watch.stop) watch.die();
  std::exit(status);  // which leaves `watch` alive for its thread
}
