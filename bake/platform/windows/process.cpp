#include "bake/platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <iostream>

namespace navbake {
namespace {

/// A console's handler is given no argument through which to find this.
std::atomic<bool>& stopFlag() {
  static std::atomic<bool> stop = false;
  return stop;
}

/// Windows calls it on a thread of its own, and ends the process when it gives false.
BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  stopFlag() = true;
  std::cerr << "Stopped.\n";
  ::Sleep(static_cast<DWORD>(kTimeToStop.count()));
  return FALSE;
}

}  // namespace

void runProcess(const std::function<int(const std::atomic<bool>& stop)>& work) {
  ::SetConsoleOutputCP(CP_UTF8);
  ::_setmode(::_fileno(stdout), _O_BINARY);
  ::SetConsoleCtrlHandler(onConsoleEvent, TRUE);
  const int status = work(stopFlag());
  std::exit(stopFlag() ? static_cast<int>(STATUS_CONTROL_C_EXIT) : status);
}

bool errorStreamIsTerminal() {
  HANDLE stream = ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(stream, &mode) != 0 &&
         ::SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace navbake
