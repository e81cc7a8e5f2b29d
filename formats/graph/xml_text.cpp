#include "formats/graph/xml_text.h"

#include <array>
#include <bit>
#include <cstdint>

namespace navbake {
namespace {

/// Removes the first character and returns its code.
std::uint32_t takeCharacter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(first));
  bool valid = size >= 2 && size <= 4 && size <= text.size();
  std::uint32_t code = valid ? first & (0x7FU >> size) : 0;
  for (std::size_t i = 1; valid && i < size; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    valid = next >> 6U == 2;
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 5> kLeastCode{0, 0, 0x80, 0x800, 0x10000};
  valid = valid && code >= kLeastCode.at(size);
  text.remove_prefix(valid ? size : 1);
  return valid ? code : first;
}

bool allowedInXml(std::uint32_t code) {
  return code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
         (code >= 0xE000 && code <= 0xFFFD) || (code >= 0x10000 && code <= 0x10FFFF);
}

}  // namespace

std::string asUtf8(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const std::uint32_t code = takeCharacter(text);
    const std::size_t size = before.size() - text.size();
    if (code < 0x80 || size > 1) {
      out += before.substr(0, size);
    } else {
      out += {static_cast<char>(0xC0U | code >> 6U), static_cast<char>(0x80U | (code & 0x3FU))};
    }
  }
  return out;
}

std::string escapeXml(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::uint32_t code = takeCharacter(text);
    if (code == '&') {
      out += "&amp;";
    } else if (code == '<') {
      out += "&lt;";
    } else if (code == '>') {
      out += "&gt;";
    } else if (code == '"') {
      out += "&quot;";
    } else if (code >= ' ' && code < 0x7F) {
      out += static_cast<char>(code);
    } else {
      out += "&#" + std::to_string(allowedInXml(code) ? code : 0xFFFDU) + ";";
    }
  }
  return out;
}

}  // namespace navbake
