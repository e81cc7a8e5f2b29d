// Numbers and words to and from text. Nothing here depends on the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

inline constexpr std::size_t kLongestNumber = 32;
/// Writes `value` rounded to up to 12 `decimals`, with no trailing zeros, exponent or negative zero, and returns the
/// end. It needs room for kLongestNumber characters.
char* writeNumber(char* out, double value, int decimals);
std::string formatNumber(double value, int decimals = 3);
/// The shortest text that reads back as exactly `value`.
std::string formatExact(double value);
/// "X,Y,Z", as the command line takes it.
std::string formatPoint(Vec3 point, int decimals = 3);
/// "1 door", "2 doors".
std::string countOf(std::size_t count, std::string_view noun);

/// A finite decimal number with nothing but white space around it.
std::optional<double> parseNumber(std::string_view text);
/// "true", "yes", "on" or "1", or their opposites, in any case.
std::optional<bool> parseSwitch(std::string_view text);
/// Three numbers between commas.
std::optional<Vec3> parsePoint(std::string_view text);

std::string_view trimmed(std::string_view text);
/// The parts between separators, less the empty ones.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators = " \t\r\n");
/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);
std::string joined(std::span<const std::string> words, std::string_view separator = ", ");
/// `text` in single quotes for a message, cut short if long and with control characters made visible.
std::string inQuotes(std::string_view text, std::size_t longest = 80);

/// The one of `known` that `word` is most likely a slip for, if any is close. The last part of a dotted name counts
/// as a match too, which catches a key in the wrong table.
std::optional<std::string> closestWord(std::string_view word, std::span<const std::string> known);
/// "; did you mean 'x'?" or, with no close word, "; the known ones are x, y".
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace navbake
