#include "bake/cli/depfile.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// Make takes these for an assignment, a recipe and so on, and they have no escape that Ninja also reads.
constexpr const char* kSyntaxOfMake = "=;|\n\r\t";
/// Ninja ends a name at these, finds no such file and so bakes every time.
constexpr const char* kSyntaxOfNinja = "'\"`&*?<>^";

bool holdsAny(const fs::path& path, const char* characters) {
  return path.string().find_first_of(characters) != std::string::npos;
}

/// As it was given, since Ninja takes a whole path and a relative one for two files. But the names of the folders that
/// lead to the current one need not get in the way.
fs::path nameForRule(const fs::path& path) {
  const bool plain = !holdsAny(path, kSyntaxOfMake) && !holdsAny(path, kSyntaxOfNinja);
  return plain || path.is_relative() ? path : (fs::proximate(path.parent_path()) / path.filename()).lexically_normal();
}

std::string escapedForMake(const fs::path& path) {
  const std::string name = path.string();
  if (const std::size_t place = name.find_first_of(kSyntaxOfMake); place != std::string::npos) {
    throw InputError("--depfile: Make would misread the " + inQuotes(name.substr(place, 1)) + " in " +
                     inQuotes(name, 400) + ", and miss a change; rename that file or folder");
  }
  std::string text;
  for (const char c : name) {
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    text.append(c == '$' ? 2 : 1, c);
  }
  return text;
}

}  // namespace

std::string makeRule(const fs::path& target, std::vector<fs::path> inputs, Reporter& reporter) {
  std::error_code error;
  std::erase_if(
      inputs, [&](const fs::path& input) { return !fs::exists(input, error) || fs::equivalent(input, target, error); });
  for (fs::path& input : inputs) input = nameForRule(input);
  sortUnique(inputs);
  const auto odd = std::ranges::find_if(inputs, [](const fs::path& input) { return holdsAny(input, kSyntaxOfNinja); });
  if (odd != inputs.end()) {
    reporter.warn("--depfile: Ninja cannot read the name " + inQuotes(odd->string(), 400) +
                  ", and will bake every time");
  }
  if (holdsAny(target, "%")) {
    throw InputError("--depfile: Make would take the target " + inQuotes(target.string(), 400) +
                     " for a pattern, and miss a change; choose a name without %");
  }
  std::string rule = escapedForMake(holdsAny(target, kSyntaxOfMake) ? nameForRule(target) : target) + ":";
  for (const fs::path& input : inputs) rule.append(" \\\n  ") += escapedForMake(input);
  rule += '\n';
  // With a rule of its own, an input that is later deleted does not stop Make.
  for (const fs::path& input : inputs) rule.append(escapedForMake(input)) += ":\n";
  return rule;
}

}  // namespace navbake
