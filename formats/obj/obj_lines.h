// The lines and words of an OBJ file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace navbake {

/// Steps through lines that end in LF, CR LF or CR, and joins those that end in a backslash to the next.
class ObjLines {
 public:
  /// `before` is the number of lines that the file has before this text.
  explicit ObjLines(std::string_view text, std::size_t before = 0) : rest_(text), number_(before) {}

  /// Returns whether there is another.
  bool next();
  /// Removes and returns the line's next word; nothing at its end or at a comment.
  std::string_view takeWord() {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
    std::size_t begin = 0;
    while (begin < line_.size() && isBlank(line_[begin])) ++begin;
    std::size_t end = begin;
    while (end < line_.size() && !isBlank(line_[end]) && line_[end] != '#') ++end;
    const std::string_view word = line_.substr(begin, end - begin);
    line_.remove_prefix(end);
    return word;
  }

  /// What is left of the line.
  [[nodiscard]] std::string_view line() const { return line_; }
  /// From 1. Lines that are joined have that of the last.
  [[nodiscard]] std::size_t number() const { return number_; }
  /// Whether the text stops with no end to this line.
  [[nodiscard]] bool unterminated() const { return unterminated_; }

 private:
  std::string_view takeLine();

  std::string_view rest_;
  std::size_t number_;
  std::string_view line_;
  std::string joined_;
  std::size_t beforeReturn_ = 0;  // bytes of rest_ that are known to hold no CR
  std::size_t beforeFeed_ = 0;    // and no LF
  bool unterminated_ = false;
};

/// Cuts a text into runs of whole lines, each of about `size` bytes, that can be read apart.
std::vector<std::string_view> runsOfObjLines(std::string_view text, std::size_t size);

}  // namespace navbake
