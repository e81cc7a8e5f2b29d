#include "bake/core/pattern.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstdint>

#include "bake/core/text.h"

namespace navbake {
namespace {

/// Matching takes more than linear time, so only the start of a very long name counts.
constexpr std::size_t kLongestName = 256;

enum class Kind : std::uint8_t { kSeparator, kUpper, kLower, kDigit };

Kind kindOf(char c) {
  if (c >= 'A' && c <= 'Z') return Kind::kUpper;
  if (c >= '0' && c <= '9') return Kind::kDigit;
  return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80 ? Kind::kLower : Kind::kSeparator;
}

}  // namespace

std::string wordsOf(std::string_view name) {
  std::string words;
  Kind before = Kind::kSeparator;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const Kind kind = kindOf(name[i]);
    const bool lowerNext = i + 1 < name.size() && kindOf(name[i + 1]) == Kind::kLower;
    const bool continues =
        (kind == before && (kind != Kind::kUpper || !lowerNext)) || (kind == Kind::kLower && before == Kind::kUpper);
    if (kind != Kind::kSeparator) {
      if (!continues && !words.empty()) words += '_';
      words += name[i];
    }
    before = kind;
  }
  return lowerCase(words);
}

MatchableName::MatchableName(std::string_view name)
    : plain_(lowerCase(name.substr(0, kLongestName))), words_(wordsOf(name.substr(0, kLongestName))) {}

bool MatchableName::matches(const Patterns& patterns) const {
  return !plain_.empty() && std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), plain_.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0 ||
           (words_ != plain_ && ::fnmatch(pattern.c_str(), words_.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0);
  });
}

std::optional<std::string> faultOfPattern(std::string_view pattern) {
  if (pattern.empty()) return "it is empty";
  int groups = 0;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '\\' && ++i == pattern.size()) return "it ends in a backslash";
    if (c == '[') {
      // A ']' that comes first is a member of the set.
      const bool negated = pattern.substr(i + 1).starts_with('!') || pattern.substr(i + 1).starts_with('^');
      i = pattern.find(']', i + (negated ? 3 : 2));
      if (i == std::string_view::npos) return "a '[' is not closed";
    }
    if (c == '(' && i > 0 && std::string_view("?*+@!").find(pattern[i - 1]) != std::string_view::npos) ++groups;
    if (c == ')' && groups > 0) --groups;
  }
  if (groups > 0) return "a '(' is not closed";
  return std::nullopt;
}

}  // namespace navbake
