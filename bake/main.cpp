#include <iostream>
#include <string>
#include <vector>

#include "bake/cli/commands.h"
#include "bake/platform/memory.h"
#include "bake/platform/process.h"

int main(int argc, char** argv) {
  navbake::reuseFreedMemory();
  navbake::runProcess([&](const std::atomic<bool>& stop) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    return navbake::runCommandLine(words, {std::cout, std::cerr, navbake::errorStreamIsTerminal(), &stop});
  });
}
