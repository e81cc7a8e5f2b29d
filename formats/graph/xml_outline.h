// Finds byte positions in an XML map. XML libraries give no offsets, and refuse or alter what real maps contain.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navbake {

/// A graph section, or another element that matters to where sections go.
struct SectionPlace {
  std::size_t begin = 0;                                       ///< of its opening tag
  std::size_t end = 0;                                         ///< just after its closing tag
  std::map<std::string, std::string, std::less<>> attributes;  ///< as written, entities and all
  std::size_t inside = 0;                                      ///< just after its opening tag
  std::size_t closing = 0;          ///< where its closing tag begins; less than `inside` for an empty tag
  std::string level;                ///< the hash of the level that a section was baked from, if it gives one
  std::size_t nodes = 0;            ///< how many a section has
  std::vector<std::size_t> breaks;  ///< where some of a section's children begin, about kPartSize apart
};

/// In bytes.
inline constexpr std::size_t kPartSize = 1U << 15U;

struct XmlOutline {
  std::vector<SectionPlace> sections;  ///< <graph> elements with the attributes that every section has
  std::vector<SectionPlace> wrappers;  ///< <meta plugin="navbake">
  std::vector<SectionPlace> addons;    ///< <addon generator="navbake">
  std::vector<SectionPlace> sectors;   ///< children of the root
  std::size_t rootInside = 0;          ///< just after the root's opening tag
  std::size_t rootEnd = 0;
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
