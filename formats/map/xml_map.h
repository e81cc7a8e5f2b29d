#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "bake/core/unicode.h"
#include "bake/model/graph.h"
#include "bake/platform/read_file.h"
#include "formats/graph/write_graph.h"
#include "formats/graph/xml_outline.h"

namespace navbake {

enum class Embedding : std::uint8_t {
  kGraph,  ///< bare sections
  kMeta,   ///< sections in <meta plugin="navbake">, which Crystal Space's loader passes over
  kCel,    ///< that, and an addon in each sector for the Entity Layer
};

/// Any XML file, as a place for graph sections.
class XmlMap {
 public:
  /// Throws InputError, with `source` and the line, if the bytes are not XML whose tags pair up.
  XmlMap(std::string bytes, const std::string& source);

  /// Whether it is a Crystal Space world.
  [[nodiscard]] bool isWorld() const;
  [[nodiscard]] bool hasSections() const { return !outline_.sections.empty(); }

  [[nodiscard]] std::string_view rootName() const { return units().substr(outline_.rootName, outline_.rootNameSize); }

  /// The sections of navbake's that were baked from another state of the level than these graphs were, and that none of
  /// them replaces.
  [[nodiscard]] std::vector<SectionPlace> sectionsOutdatedBy(std::span<const Graph> graphs) const;

  /// Writes the map with these graphs in it, and without the sections that they outdate.
  /// They replace what navbake wrote for the same method and agent, and
  /// otherwise follow a world's last sector or go at the end of the root. Every other byte stays, and the new text
  /// follows the map's encoding, line ends and indentation. By default a world gets kMeta, and any other map kGraph.
  /// Throws InputError if kCel finds no element for a sector.
  void writeWith(std::span<const Graph> graphs, const TextSink& sink, std::optional<Embedding> embedding = {}) const;

  /// Picks sections by the method and the agent as they are written.
  using Choice = std::function<bool(const SectionPlace&)>;
  /// Writes the map without what navbake wrote and `chosen` picks. With all of it gone, the bytes are as they were
  /// before the first bake. Returns the number of sections that were taken out.
  [[nodiscard]] std::size_t writeWithout(const Choice& chosen, const TextSink& sink) const;

 private:
  /// Replaces a stretch of code units.
  struct Edit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::function<void(const TextSink&)> write;  // in ASCII; may be empty
    std::string_view raw;                        // follows that, as it is
  };

  /// One character for each code unit, so that offsets carry over.
  [[nodiscard]] std::string_view units() const { return encoding_ == Encoding::kBytes ? bytes_ : narrowed_; }
  [[nodiscard]] std::string_view rawBytes(std::size_t begin, std::size_t end) const;
  [[nodiscard]] XmlLayout layout() const;
  [[nodiscard]] std::size_t lineStartBefore(std::size_t offset) const;
  [[nodiscard]] std::size_t endOfTextBefore(std::size_t offset) const;
  [[nodiscard]] bool isBlankWithout(std::size_t begin, std::size_t end, std::span<const Edit> edits) const;

  [[nodiscard]] Edit removalOf(const SectionPlace& place) const { return {lineStartBefore(place.begin), place.end}; }
  void removeEmptyWrappers(std::vector<Edit>& edits, const SectionPlace* spared) const;
  [[nodiscard]] Edit insertionOf(std::vector<const Graph*> graphs, Embedding embedding,
                                 const SectionPlace* wrapper) const;
  void addAddons(std::span<const Graph> graphs, std::vector<Edit>& edits) const;
  void apply(std::vector<Edit> edits, const TextSink& sink) const;

  std::string bytes_;
  std::string source_;
  Encoding encoding_;
  std::string narrowed_;
  XmlOutline outline_;
};

/// Whether a section's attribute has this value.
bool has(const SectionPlace& place, std::string_view attribute, std::string_view value);

}  // namespace navbake
