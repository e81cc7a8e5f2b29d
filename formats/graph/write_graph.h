#pragma once

#include <span>
#include <string>

#include "bake/model/graph.h"
#include "formats/graph/xml_text.h"

namespace navbake {

struct CompactGraph;

struct XmlLayout {
  std::string lineStart = "\n  ";  ///< the line end and the indentation that come before <graph>
  std::string indent = "  ";       ///< added for each level within it
  /// Calls job(i) for each i below a count, on any threads. With it a large graph is written sooner, and no
  /// differently.
  std::function<void(std::size_t, const std::function<void(std::size_t)>&)> spread;
};

/// One section, from "<graph" to "</graph>", in ASCII.
void writeSection(const Graph& graph, const XmlLayout& layout, const TextSink& sink);

/// A whole XML file that holds only these sections.
void writeGraphDocument(std::span<const Graph> graphs, const TextSink& sink);
/// The same in the given frame, with only a few nodes whole at a time.
void writeGraphDocument(std::span<const CompactGraph> graphs, const Frame& frame, const XmlLayout& layout,
                        const TextSink& sink);

}  // namespace navbake
