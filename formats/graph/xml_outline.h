// Finds byte positions in an XML map. XML libraries give no offsets, and refuse or alter what real maps contain.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navbake {

/// A <graph> element with the attributes that every graph section has.
struct SectionPlace {
  std::size_t begin = 0;                                       ///< of its opening tag
  std::size_t end = 0;                                         ///< just after its closing tag
  std::map<std::string, std::string, std::less<>> attributes;  ///< as written, entities and all
};

struct XmlOutline {
  std::vector<SectionPlace> sections;
  std::size_t rootName = 0;  ///< where the name in the root's opening tag begins
  std::size_t rootNameSize = 0;
  std::size_t firstChild = 0;  ///< where the root's first child element begins, or 0
  std::size_t rootClose = 0;   ///< where the root's closing tag begins, or the "/>" of an empty root
  bool rootIsEmptyTag = false;
};

/// Checks only that tags pair up under one root, so a raw '<' in an attribute, unknown entities and a bare <?xml ?>
/// pass. Throws InputError with `source` and the line.
XmlOutline outlineOf(std::string_view text, const std::string& source);

}  // namespace navbake
