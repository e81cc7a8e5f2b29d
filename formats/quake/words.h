// The words of a .map, of a .bsp's entities and of a shader script.
#pragma once

#include <string>
#include <string_view>

namespace navbake::quake {

/// Passes over white space and comments. Each failure is an InputError with the line.
class Words {
 public:
  Words(std::string_view text, std::string source) : rest_(text), source_(std::move(source)) {}

  /// The first letter of the next word, or 0 at the end.
  char peek();
  /// Takes a bracket if it comes next.
  bool takes(char bracket);
  void expect(char bracket);
  /// Text in quotes, a bracket, or else all up to white space or a bracket.
  std::string_view take();
  /// The same, but brackets are letters, as they are in the names of textures.
  std::string_view takeName();
  double takeNumber();

  [[nodiscard]] std::size_t line() const { return line_; }
  /// "level.map:12"
  [[nodiscard]] std::string place() const { return source_ + ":" + std::to_string(line_); }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view advance(std::size_t count);
  std::string_view takeUpTo(bool brackets);

  std::string_view rest_;
  std::string source_;
  std::size_t line_ = 1;
};

}  // namespace navbake::quake
