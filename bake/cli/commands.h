// Each command takes the words after its name and returns the exit status. Failures are thrown.
#pragma once

#include <span>
#include <string>

#include "bake/cli/console.h"

namespace navbake {

using Words = std::span<const std::string>;

int bakeCommand(Words words, const Console& console);
int compareCommand(Words words, const Console& console);
int diffCommand(Words words, const Console& console);
int explainCommand(Words words, const Console& console);
int exportCommand(Words words, const Console& console);
int inspectCommand(Words words, const Console& console);
int mergeCommand(Words words, const Console& console);
int packCommand(Words words, const Console& console);
int pathCommand(Words words, const Console& console);
int pluginsCommand(Words words, const Console& console);
int simulateCommand(Words words, const Console& console);
int stripCommand(Words words, const Console& console);
int verifyCommand(Words words, const Console& console);
int viewCommand(Words words, const Console& console);

/// The exit status for the exception that is being handled, and its message. Stopped is thrown on.
std::pair<int, std::string> currentFailure();

/// The status of a command that was interrupted, as shells give it.
inline constexpr int kStoppedStatus = 130;

/// The whole program, given the words after its name: picks the command, and turns a failure into one message and
/// status 2 for bad input or 3 for anything else.
int runCommandLine(Words words, const Console& console);

}  // namespace navbake
