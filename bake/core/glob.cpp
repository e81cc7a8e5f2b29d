#include "bake/core/glob.h"

#include <bitset>
#include <cctype>
#include <cwctype>

namespace navbake {
namespace {

constexpr std::size_t kUnclosed = std::string_view::npos;
constexpr int kDeepestGroup = 8;

bool opensGroup(std::string_view pattern) {
  return pattern.size() > 1 && pattern[1] == '(' && std::string_view("?*+@!").find(pattern[0]) != kUnclosed;
}

bool isNegated(std::string_view set) { return set.starts_with("[!") || set.starts_with("[^"); }

/// Of the character, escape, set or group with which a pattern begins.
std::size_t lengthOfTerm(std::string_view pattern) {
  if (pattern[0] == '\\') return pattern.size() > 1 ? 2 : kUnclosed;
  const bool set = pattern[0] == '[';
  if (!set && !opensGroup(pattern)) return 1;
  const std::size_t first = set && !isNegated(pattern) ? 1 : 2;
  for (std::size_t i = first, length = 1; i < pattern.size(); i += length) {
    const std::string_view rest = pattern.substr(i);
    // A ']' that comes first is a member of the set.
    if (set ? rest[0] == ']' && i > first : rest[0] == ')') return i + 1;
    length = set && rest[0] != '\\' ? 1 : lengthOfTerm(rest);
    if (set && rest.starts_with("[:") && rest.find(":]") != kUnclosed) length = rest.find(":]") + 2;
    if (length == kUnclosed) break;
  }
  return kUnclosed;
}

int lowered(char c) { return std::tolower(static_cast<unsigned char>(c)); }

bool isInSet(std::string_view set, char c) {
  std::string_view rest = set.substr(isNegated(set) ? 2 : 1);
  rest.remove_suffix(1);
  const auto take = [&] {
    const std::size_t length = rest.size() > 1 && rest[0] == '\\' ? 2 : 1;
    const int member = lowered(rest[length - 1]);
    rest.remove_prefix(length);
    return member;
  };
  bool found = false;
  while (!rest.empty() && !found) {
    if (const std::size_t end = rest.find(":]", 2); rest.starts_with("[:") && end != kUnclosed) {
      const std::wctype_t kind = std::wctype(std::string(rest.substr(2, end - 2)).c_str());
      found = std::iswctype(static_cast<std::wint_t>(lowered(c)), kind) != 0;
      rest.remove_prefix(end + 2);
      continue;
    }
    const int least = take();
    const bool range = rest.size() > 1 && rest[0] == '-';
    if (range) rest.remove_prefix(1);
    found = lowered(c) >= least && lowered(c) <= (range ? take() : least);
  }
  return found != isNegated(set);
}

/// Follows every way of matching at once, as the set of places in the name to which the pattern so far can have come.
class GlobWalk {
 public:
  using Places = std::bitset<kLongestGlobbedName + 1>;

  explicit GlobWalk(std::string_view name) : name_(name) {}

  /// In a group, a '|' divides the pattern into alternatives.
  [[nodiscard]] Places after(std::string_view pattern, const Places& from, bool inGroup) const {
    Places earlier;
    Places places = from;
    while (!pattern.empty() && (inGroup || places.any())) {
      const std::size_t length = lengthOfTerm(pattern);
      if (length == kUnclosed) return {};
      if (inGroup && pattern[0] == '|') {
        earlier |= places;
        places = from;
      } else if (places.any()) {
        places = afterTerm(pattern.substr(0, length), places);
      }
      pattern.remove_prefix(length);
    }
    return earlier | places;
  }

 private:
  [[nodiscard]] Places afterTerm(std::string_view term, const Places& from) const {
    if (opensGroup(term)) return afterGroup(term[0], term.substr(2, term.size() - 3), from);
    Places places;
    for (std::size_t i = 0; i <= name_.size(); ++i) {
      if (!from[i]) continue;
      if (term[0] == '*') return onwardFrom(i);
      if (i == name_.size()) break;
      places[i + 1] =
          term[0] == '[' ? isInSet(term, name_[i]) : term[0] == '?' || lowered(term.back()) == lowered(name_[i]);
    }
    return places;
  }

  [[nodiscard]] Places afterGroup(char form, std::string_view inside, const Places& from) const {
    Places places;
    if (form == '!') {
      for (std::size_t i = 0; i <= name_.size(); ++i) {
        if (from[i]) places |= onwardFrom(i) & ~after(inside, Places().set(i), true);
      }
      return places;
    }
    places = after(inside, from, true);
    for (Places fresh = places; (form == '*' || form == '+') && fresh.any(); places |= fresh) {
      fresh = after(inside, fresh, true) & ~places;
    }
    return form == '?' || form == '*' ? places | from : places;
  }

  [[nodiscard]] Places onwardFrom(std::size_t place) const {
    return Places().set() >> (kLongestGlobbedName - name_.size() + place) << place;
  }

  std::string_view name_;
};

}  // namespace

bool globMatches(std::string_view pattern, std::string_view name) {
  // Most patterns begin with a word, and most names with another.
  if (!pattern.empty() && std::isalpha(lowered(pattern[0])) != 0 &&
      !name.starts_with(static_cast<char>(lowered(pattern[0])))) {
    return false;
  }
  return GlobWalk(name).after(pattern, 1, false).test(name.size());
}

std::optional<std::string> faultOfPattern(std::string_view pattern) {
  if (pattern.empty()) return "it is empty";
  int groups = 0;
  for (std::size_t length = 0; !pattern.empty(); pattern.remove_prefix(length)) {
    length = opensGroup(pattern) ? 2 : lengthOfTerm(pattern);
    if (length == kUnclosed) return pattern[0] == '[' ? "a '[' is not closed" : "it ends in a backslash";
    if (opensGroup(pattern) && ++groups > kDeepestGroup) return "its groups are nested more than 8 deep";
    if (pattern[0] == ')' && groups > 0) --groups;
  }
  if (groups > 0) return "a '(' is not closed";
  return std::nullopt;
}

}  // namespace navbake
