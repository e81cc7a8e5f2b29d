#pragma once

#include <span>
#include <string>

#include "bake/model/graph.h"
#include "formats/file/read_file.h"
#include "formats/graph/write_graph.h"
#include "formats/graph/xml_outline.h"

namespace navbake {

/// Any XML file, as a place for graph sections.
class XmlMap {
 public:
  /// Throws InputError, with `source` and the line, if the bytes are not XML whose tags pair up.
  XmlMap(std::string bytes, const std::string& source);

  /// Writes the map with these graphs in it. They replace the sections that navbake wrote for the same method and
  /// agent, and otherwise go at the end of the root. Every other byte stays, and the new text follows the map's
  /// encoding, line ends and indentation.
  void writeWith(std::span<const Graph> graphs, const TextSink& sink) const;

 private:
  /// One character for each code unit, so that offsets carry over.
  [[nodiscard]] std::string_view units() const { return encoding_ == Encoding::kBytes ? bytes_ : narrowed_; }
  [[nodiscard]] XmlLayout layout() const;
  [[nodiscard]] std::size_t lineStartBefore(std::size_t offset) const;

  std::string bytes_;
  Encoding encoding_;
  std::string narrowed_;
  XmlOutline outline_;
};

}  // namespace navbake
