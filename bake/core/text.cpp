#include "bake/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <sstream>

namespace navbake {
namespace {

/// Insertions, deletions, changes and swaps of neighbours that turn a into b.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

std::string_view lastPart(std::string_view dotted) { return dotted.substr(dotted.rfind('.') + 1); }

#ifdef __cpp_lib_to_chars
/// NaN unless all of the text is a number.
double numberIn(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? value : std::nan("");
}
#else
/// libc++ before version 20 has no from_chars for doubles. A stream is slower, but can ignore the locale too.
double numberIn(std::string_view text) {
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double value = 0;
  const bool isDecimal = !text.starts_with('+') && text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  return isDecimal && in >> value && in.eof() ? value : std::nan("");
}
#endif

}  // namespace

char* writeNumber(char* out, double value, int decimals) {
  static constexpr std::array kScales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
  const double scale = kScales.at(static_cast<std::size_t>(decimals));
  const double scaled = std::abs(value) * scale;
  if (!(scaled < 1e18)) return std::to_chars(out, out + kLongestNumber, value).ptr;
  auto whole = static_cast<std::uint64_t>(static_cast<std::int64_t>(scaled));
  whole += scaled - static_cast<double>(static_cast<std::int64_t>(whole)) >= 0.5 ? 1U : 0U;
  if (value < 0 && whole != 0) *out++ = '-';
  if (decimals == 0) return std::to_chars(out, out + kLongestNumber - 1, whole).ptr;
  const auto unit = static_cast<std::uint64_t>(static_cast<std::int64_t>(scale));
  out = std::to_chars(out, out + kLongestNumber - 1, whole / unit).ptr;
  std::uint64_t fraction = whole % unit;
  if (fraction == 0) return out;
  *out = '.';
  char* end = out + decimals;
  for (char* digit = end; digit > out; fraction /= 10) *digit-- = static_cast<char>('0' + fraction % 10);
  while (*end == '0') --end;
  return end + 1;
}

std::string formatNumber(double value, int decimals) {
  std::array<char, kLongestNumber> text{};
  return {text.data(), writeNumber(text.data(), value, decimals)};
}

std::string formatExact(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string formatPoint(Vec3 point, int decimals) {
  return formatNumber(point.x, decimals) + "," + formatNumber(point.y, decimals) + "," +
         formatNumber(point.z, decimals);
}

std::string countOf(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const double value = numberIn(text);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<bool> parseSwitch(std::string_view text) {
  const std::string word = lowerCase(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::optional<Vec3> parsePoint(std::string_view text) {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (first == last) return std::nullopt;
  const auto x = parseNumber(text.substr(0, first));
  const auto y = parseNumber(text.substr(first + 1, last - first - 1));
  const auto z = parseNumber(text.substr(last + 1));
  if (!x || !y || !z) return std::nullopt;
  return Vec3{*x, *y, *z};
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    at += parts.emplace_back(text.substr(at, text.find_first_of(separators, at) - at)).size();
  }
  return parts;
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) text.append(i == 0 ? "" : separator).append(words[i]);
  return text;
}

std::string inQuotes(std::string_view text, std::size_t longest) {
  std::string shown = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (shown.size() > longest && (byte & 0xC0U) != 0x80) return shown + "...'";  // never inside a UTF-8 character
    shown += byte < ' ' || byte == 0x7F ? '?' : c;
  }
  return shown + "'";
}

std::optional<std::string> closestWord(std::string_view word, std::span<const std::string> known) {
  const std::string lower = lowerCase(word.substr(0, 200));
  std::optional<std::string> best;
  std::size_t bestScore = 2 * std::max<std::size_t>(2, lastPart(lower).size() / 3) + 2;
  for (const std::string& candidate : known) {
    const std::size_t score =
        std::min(2 * editDistance(lower, candidate), 2 * editDistance(lastPart(lower), lastPart(candidate)) + 1);
    if (score < bestScore) {
      best = candidate;
      bestScore = score;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  const auto closest = closestWord(word, known);
  return closest ? "; did you mean '" + *closest + "'?" : "; the known ones are " + joined(known);
}

}  // namespace navbake
