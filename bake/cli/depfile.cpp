#include "bake/cli/depfile.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

std::string escapedForMake(const std::filesystem::path& path) {
  std::string text;
  for (const char c : path.string()) {
    if (c == '\n' || c == '\r' || c == '\t') {
      throw InputError("--depfile: the name " + inQuotes(path.string()).append(" has a line break or a tab"));
    }
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    text.append(c == '$' ? 2 : 1, c);
  }
  return text;
}

}  // namespace

std::string makeRule(const std::filesystem::path& target, std::vector<std::filesystem::path> inputs) {
  // Whole paths, since the build tool may not run in the folder that the bake did.
  for (std::filesystem::path& input : inputs) input = std::filesystem::absolute(input);
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  std::error_code error;
  std::erase_if(inputs, [&](const std::filesystem::path& input) {
    return !std::filesystem::exists(input, error) || std::filesystem::equivalent(input, target, error);
  });
  std::string rule = escapedForMake(target) + ":";
  for (const std::filesystem::path& input : inputs) rule.append(" \\\n  ") += escapedForMake(input);
  rule += '\n';
  // With a rule of its own, an input that is later deleted does not stop Make.
  for (const std::filesystem::path& input : inputs) rule.append(escapedForMake(input)) += ":\n";
  return rule;
}

}  // namespace navbake
