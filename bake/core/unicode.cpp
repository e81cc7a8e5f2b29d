#include "bake/core/unicode.h"

#include <algorithm>
#include <locale>

namespace navbake {
namespace {

template <class Unit>
const auto& utf8Facet() {
  return std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic());
}

/// A unit that is no character, such as half of a pair, becomes U+FFFD.
template <class Unit>
std::string toUtf8(std::basic_string<Unit> text) {
  std::string bytes((sizeof(Unit) == 2 ? 3 : 4) * text.size(), '\0');
  auto* const first = reinterpret_cast<char8_t*>(bytes.data());
  char8_t* to = first;
  std::mbstate_t state{};
  for (const Unit *from = text.data(), *end = from + text.size(); from != end;) {
    utf8Facet<Unit>().out(state, from, end, from, to, first + bytes.size(), to);
    if (from != end) text[static_cast<std::size_t>(from - text.data())] = 0xFFFD;
  }
  bytes.resize(static_cast<std::size_t>(to - first));
  return bytes;
}

}  // namespace

Encoding encodingOf(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("<\0?\0"sv)) return Encoding::kUtf16Little;
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\0<\0?"sv)) return Encoding::kUtf16Big;
  return Encoding::kBytes;
}

std::string decodeText(std::string bytes) {
  const Encoding encoding = encodingOf(bytes);
  return decodeText(std::move(bytes), encoding);
}

std::string decodeText(std::string bytes, Encoding encoding) {
  if (encoding != Encoding::kBytes) {
    const std::size_t high = encoding == Encoding::kUtf16Big ? 0 : 1;
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
      units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) * 256U +
                                       static_cast<unsigned char>(bytes[2 * i + 1 - high]));
    }
    bytes = toUtf8(std::move(units));
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::u32string charactersOf(std::string_view text) {
  std::u32string characters(text.size(), 0);
  char32_t* to = characters.data();
  std::mbstate_t state{};
  for (const char8_t *from = reinterpret_cast<const char8_t*>(text.data()), *end = from + text.size(); from != end;) {
    utf8Facet<char32_t>().in(state, from, end, from, to, characters.data() + characters.size(), to);
    if (from != end) *to++ = *from++;
  }
  characters.resize(static_cast<std::size_t>(to - characters.data()));
  return characters;
}

std::string asUtf8(std::string_view text) {
  const bool isAscii = std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return isAscii ? std::string(text) : toUtf8(charactersOf(text));
}

}  // namespace navbake
