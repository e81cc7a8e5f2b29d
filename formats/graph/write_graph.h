#pragma once

#include <span>
#include <string>

#include "bake/model/graph.h"
#include "formats/graph/xml_text.h"

namespace navbake {

struct XmlLayout {
  std::string lineStart = "\n  ";  ///< the line end and the indentation that come before <graph>
  std::string indent = "  ";       ///< added for each level within it
};

/// One section, from "<graph" to "</graph>", in ASCII.
void writeSection(const Graph& graph, const XmlLayout& layout, const TextSink& sink);

/// A whole XML file that holds only these sections.
void writeGraphDocument(std::span<const Graph> graphs, const TextSink& sink);

}  // namespace navbake
