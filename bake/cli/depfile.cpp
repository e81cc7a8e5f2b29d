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

/// The place of the first character that Make or Ninja takes for syntax, and that has no escape which both read.
std::size_t firstMisread(const std::filesystem::path& path) { return path.string().find_first_of("=%;|'\"`&*?<>^"); }

/// Whole, since the build tool may not run in the folder that the bake did, unless the folder's name would be misread.
std::filesystem::path nameForRule(const std::filesystem::path& input) {
  const std::filesystem::path whole = std::filesystem::absolute(input);
  return firstMisread(whole) != std::string::npos && firstMisread(input) == std::string::npos ? input : whole;
}

}  // namespace

std::string makeRule(const std::filesystem::path& target, std::vector<std::filesystem::path> inputs,
                     std::ostream& err) {
  for (std::filesystem::path& input : inputs) input = nameForRule(input);
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  std::error_code error;
  std::erase_if(inputs, [&](const std::filesystem::path& input) {
    return !std::filesystem::exists(input, error) || std::filesystem::equivalent(input, target, error);
  });
  for (const std::filesystem::path& input : inputs) {
    const std::size_t place = firstMisread(input);
    if (place == std::string::npos) continue;
    err << "warning: --depfile: Make or Ninja may misread the " << input.string()[place] << " in "
        << inQuotes(input.string()) << ", and bake too often or too seldom\n";
    break;
  }
  std::string rule = escapedForMake(target) + ":";
  for (const std::filesystem::path& input : inputs) rule.append(" \\\n  ") += escapedForMake(input);
  rule += '\n';
  // With a rule of its own, an input that is later deleted does not stop Make.
  for (const std::filesystem::path& input : inputs) rule.append(escapedForMake(input)) += ":\n";
  return rule;
}

}  // namespace navbake
