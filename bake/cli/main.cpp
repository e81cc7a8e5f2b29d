#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <vector>

#include "bake/cli/commands.h"

int main(int argc, char** argv) {
  // Past a file-size limit, a write should fail with a message, not kill the process.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#ifdef __GLIBC__
  // Stages free and take large blocks in turn. Handing each back to the system costs a page fault for every reuse.
  constexpr int kLargestKept = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLargestKept);
  ::mallopt(M_TRIM_THRESHOLD, 8 * kLargestKept);
#endif
  const std::vector<std::string> words(argv + 1, argv + argc);
  return navbake::runCommandLine(words, {std::cout, std::cerr, ::isatty(STDERR_FILENO) != 0});
}
