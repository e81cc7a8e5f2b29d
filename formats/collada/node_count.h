#pragma once

#include <pugixml.hpp>
#include <string>

namespace navbake {

/// Refuses Collada nodes that are nested too deep, are instances of themselves or unfold to too many. Throws
/// InputError.
void requireFewNodes(const pugi::xml_node& root, const std::string& source);

}  // namespace navbake
