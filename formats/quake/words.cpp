#include "formats/quake/words.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake::quake {
namespace {

bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool isBracket(char c) { return c == '(' || c == ')' || c == '{' || c == '}' || c == '[' || c == ']'; }

}  // namespace

std::string_view Words::advance(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] == '\n' || (taken[i] == '\r' && !rest_.substr(i).starts_with("\r\n"))) ++line_;
  }
  rest_.remove_prefix(taken.size());
  return taken;
}

char Words::peek() {
  while (!rest_.empty()) {
    if (isBlank(rest_[0])) {
      advance(1);
    } else if (rest_.starts_with("//") || rest_[0] == ';') {
      advance(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      advance(std::min(rest_.find("*/"), rest_.size()) + 2);
    } else {
      return rest_[0];
    }
  }
  return 0;
}

bool Words::takes(char bracket) { return peek() == bracket && !advance(1).empty(); }

void Words::expect(char bracket) {
  if (!takes(bracket)) fail(std::string("'") + bracket + "' is expected, and not " + inQuotes(take()));
}

std::string_view Words::takeUpTo(bool brackets) {
  if (peek() == 0) fail("the text is cut short");
  if (rest_[0] != '"') {
    const auto* end = std::ranges::find_if(rest_, [&](char c) { return isBlank(c) || (brackets && isBracket(c)); });
    return advance(std::max<std::size_t>(1, static_cast<std::size_t>(end - rest_.begin())));
  }
  std::size_t end = rest_.find('"', 1);
  // TrenchBroom escapes a quote, but a path may also end in a backslash.
  while (end != std::string_view::npos && rest_[end - 1] == '\\') {
    const std::size_t next = rest_.find_first_of("\"\r\n", end + 1);
    if (next == std::string_view::npos || rest_[next] != '"') break;
    end = next;
  }
  if (end == std::string_view::npos) fail("a quote is not closed; is the file cut short?");
  return advance(end + 1).substr(1, end - 1);
}

std::string_view Words::take() { return takeUpTo(true); }
std::string_view Words::takeName() { return takeUpTo(false); }

double Words::takeNumber() {
  const std::string_view word = take();
  const auto number = parseNumber(word);
  if (!number) fail("a number is expected, and not " + inQuotes(word));
  return *number;
}

void Words::fail(const std::string& cause) const { throw InputError(place() + ": " + cause); }

}  // namespace navbake::quake
