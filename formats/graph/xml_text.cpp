#include "formats/graph/xml_text.h"
#include "bake/core/unicode.h"

#include <cstdint>

namespace navbake {
namespace {

bool allowedInXml(std::uint32_t code) {
  return code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
         (code >= 0xE000 && code <= 0xFFFD) || (code >= 0x10000 && code <= 0x10FFFF);
}

}  // namespace

std::string escapeXml(std::string_view text) {
  std::string out;
  for (const std::uint32_t code : charactersOf(text)) {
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
