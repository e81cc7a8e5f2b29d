#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace navbake {

/// Takes output a part at a time, so that a large file is never held whole.
using TextSink = std::function<void(std::string_view)>;

/// Users' text made safe for an XML attribute or element. The result is ASCII, so it is right in a document of any
/// encoding. Bytes that are not UTF-8 are taken as Latin-1, and characters that XML forbids become U+FFFD.
std::string escapeXml(std::string_view text);

}  // namespace navbake
