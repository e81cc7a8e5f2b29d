#include "bake/cli/commands.h"

#include <filesystem>
#include <map>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

int dispatch(Words words, const Console& console) {
  const std::map<std::string, int (*)(Words, const Console&)> commands{
      {"compare", compareCommand},   {"diff", diffCommand},   {"explain", explainCommand}, {"export", exportCommand},
      {"inspect", inspectCommand},   {"pack", packCommand},   {"path", pathCommand},       {"plugins", pluginsCommand},
      {"simulate", simulateCommand}, {"strip", stripCommand}, {"verify", verifyCommand},   {"view", viewCommand}};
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
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const auto& command : commands) names.push_back(command.first);
    throw InputError("unknown command " + inQuotes(first) + suggestion(first, names));
  }
  return bakeCommand(words, console);
}

}  // namespace

int runCommandLine(Words words, const Console& console) {
  const auto report = [&](std::string_view message, int status) {
    console.err << "error: " << message << '\n';
    return status;
  };
  try {
    const int status = dispatch(words, console);
    return console.out.flush() ? status : report("standard output cannot be written", 3);
  } catch (const InputError& error) {
    return report(error.what(), 2);
  } catch (const OutputError& error) {
    return report(error.what(), 3);
  } catch (const std::bad_alloc&) {
    return report("out of memory", 3);
  } catch (const std::exception& error) {
    return report(std::string("internal fault: ") + error.what(), 3);
  }
}

}  // namespace navbake
