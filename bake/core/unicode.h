// Bytes as text. The standard library converts, since a game links this and may have no other library for it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace navbake {

enum class Encoding : std::uint8_t { kBytes, kUtf16Little, kUtf16Big };

/// What a byte-order mark or the start of an XML declaration says.
Encoding encodingOf(std::string_view bytes);

/// A file's text without its byte-order mark, converted to UTF-8 if it was UTF-16.
std::string decodeText(std::string bytes);
/// The same for a part of a file whose encoding is known.
std::string decodeText(std::string bytes, Encoding encoding);

/// The characters of UTF-8 text. Formats that name no encoding hold names in old code pages, so any other byte stands
/// for itself, as in Latin-1.
std::u32string charactersOf(std::string_view text);
/// Those characters as valid UTF-8.
std::string asUtf8(std::string_view text);

}  // namespace navbake
