#include "bake/platform/process.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace navbake {
namespace {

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
      std::this_thread::sleep_for(kTimeToStop);
      die();
    }).detach();
  }

  void die() {
    if (!dying_.exchange(true)) std::cerr << (errorStreamIsTerminal() ? "\r\x1b[K" : "") << "Stopped.\n";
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

void runProcess(const std::function<int(const std::atomic<bool>& stop)>& work) {
  // Past a file-size limit, a write should fail with a message, not kill the process.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  SignalWatch watch;
  const int status = work(watch.stop);
  if (watch.stop) watch.die();
  std::exit(status);  // which leaves `watch` alive for its thread
}

bool errorStreamIsTerminal() { return ::isatty(STDERR_FILENO) != 0; }

}  // namespace navbake
