#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace navbake {

/// Parses UTF-8 text. Throws InputError, with the line, if it is damaged or uses an entity of a DOCTYPE, which pugixml
/// would leave unexpanded.
void loadXml(std::string_view text, const std::string& source, pugi::xml_document& document);

}  // namespace navbake
