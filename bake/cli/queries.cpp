#include "bake/cli/queries.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"

namespace navbake {
namespace {

/// A spreadsheet writes an error as #N/A, #REF! or #NAME?, in many languages, and a number that does not fit as ####.
/// Such a row must not be skipped, as every later answer would then belong to the row before.
std::string_view withoutComment(std::string_view line) {
  const std::size_t start = line.find('#');
  if (start == std::string_view::npos) return line;
  const std::string_view rest = line.substr(start + 1);
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t;,\""));
  const bool capitals = word.size() > 1 && std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool isError = capitals && (word.ends_with('!') || word.ends_with('?') || word.starts_with("N/"));
  const bool isCell = capitals && word.find_first_of("0123456789") == std::string_view::npos &&
                      rest.substr(word.size()).find_first_of("\t;,") == 0;
  return isError || isCell ? line : line.substr(0, start);
}

/// Also as spreadsheets save them. Where those part all numbers by semicolons or tabs, a comma may be a decimal one.
std::vector<std::string> wordsIn(std::string_view line) {
  const bool commasPart =
      std::ranges::count(line, ';') + std::ranges::count(line, '\t') < 2 || std::ranges::count(line, ',') == 4;
  const std::vector<std::string_view> words = splitAt(line, commasPart ? " \t;\"," : " \t;\"");
  return {words.begin(), words.end()};
}

}  // namespace

Vec3 pointFrom(std::string_view text, const std::string& place) {
  const auto point = parsePoint(text);
  if (!point || length(*point) > 1e12) {
    throw InputError(place + ": " + inQuotes(text) + " is not a point; write it as X,Y,Z");
  }
  return *point;
}

std::vector<Query> parseQueries(std::string bytes, const std::string& file) {
  const std::string text = decodeText(std::move(bytes));
  std::vector<Query> queries;
  std::size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
    const std::string place = (file + ":").append(std::to_string(++number));
    line = trimmed(withoutComment(line));
    if (line.empty()) continue;
    const std::vector<std::string> words = wordsIn(line);
    if (words.empty()) continue;
    if (words.size() != 6) throw InputError(place + ": " + inQuotes(line) + " is not two points; write X,Y,Z X,Y,Z");
    queries.emplace_back(pointFrom(joined(std::span(words).first(3), ","), place),
                         pointFrom(joined(std::span(words).last(3), ","), place));
  }
  return queries;
}

}  // namespace navbake
