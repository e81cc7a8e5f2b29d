#include "bake/core/pattern.h"

#include <algorithm>
#include <cstdint>

#include "bake/core/text.h"

namespace navbake {
namespace {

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
    : plain_(lowerCase(name.substr(0, kLongestGlobbedName))),
      words_(wordsOf(name.substr(0, kLongestGlobbedName)).substr(0, kLongestGlobbedName)) {}

bool MatchableName::matches(const Patterns& patterns) const {
  return !plain_.empty() && std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return globMatches(pattern, plain_) || (words_ != plain_ && globMatches(pattern, words_));
  });
}

}  // namespace navbake
