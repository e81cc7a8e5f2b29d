#include "bake/cli/commands.h"

#include <filesystem>
#include <map>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

int dispatch(Words words, const Console& console) {
  const std::map<std::string, int (*)(Words, const Console&)> commands{
      {"compare", compareCommand},   {"diff", diffCommand},       {"explain", explainCommand},
      {"export", exportCommand},     {"inspect", inspectCommand}, {"merge", mergeCommand},
      {"pack", packCommand},         {"path", pathCommand},       {"plugins", pluginsCommand},
      {"simulate", simulateCommand}, {"strip", stripCommand},     {"verify", verifyCommand},
      {"view", viewCommand}};
  if (words.empty()) throw InputError("no level is given; try 'bake LEVEL' or 'bake --help'");
  const std::string& first = words[0];
  if (const auto command = commands.find(first); command != commands.end()) {
    return command->second(words.subspan(1), console);
  }
  if (first == "--version") {
    console.out << "navbake " NAVBAKE_VERSION "\n";
    return 0;
  }
  // A bare word that is no file, with a file after it, was meant as a command.
  if (std::error_code error; words.size() > 1 && !words[1].starts_with('-') &&
                             first.find_first_of("-./") == std::string::npos &&
                             !std::filesystem::exists(first, error)) {
    const auto names = listOf(commands, [](const auto& command) { return command.first; });
    throw InputError("unknown command " + inQuotes(first) + suggestion(first, names));
  }
  return bakeCommand(words, console);
}

}  // namespace

std::pair<int, std::string> currentFailure() {
  try {
    throw;
  } catch (const Stopped&) {
    throw;
  } catch (const InputError& error) {
    return {2, error.what()};
  } catch (const OutputError& error) {
    return {3, error.what()};
  } catch (const std::bad_alloc&) {
    return {3, "out of memory"};
  } catch (const std::exception& error) {
    return {3, std::string("internal fault: ") + error.what()};
  }
}

int runCommandLine(Words words, const Console& console) {
  try {
    const int status = dispatch(words, console);
    if (!console.out.flush()) throw OutputError("standard output cannot be written");
    return status;
  } catch (const Stopped&) {
    return kStoppedStatus;
  } catch (const std::exception&) {
    const auto [status, message] = currentFailure();
    console.err << "error: " << message << '\n';
    return status;
  }
}

}  // namespace navbake
