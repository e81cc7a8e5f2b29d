#include "formats/map/xml_map.h"

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/graph/xml_text.h"
#include "formats/map/cel_addon.h"

namespace navbake {
namespace {

/// UTF-16 with a byte for each unit: markup is ASCII, the byte-order mark becomes a space and the rest a letter.
std::string narrowed(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::kBytes) return {};
  const std::size_t high = encoding == Encoding::kUtf16Big ? 0 : 1;
  std::string units(bytes.size() / 2, 'u');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const char low = bytes[2 * i + 1 - high];
    if (bytes[2 * i + high] == 0 && static_cast<unsigned char>(low) < 0x80) units[i] = low;
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) units[0] = ' ';
  return units;
}

std::string widened(std::string_view ascii, Encoding encoding) {
  std::string bytes(2 * ascii.size(), '\0');
  for (std::size_t i = 0; i < ascii.size(); ++i) bytes[2 * i + (encoding == Encoding::kUtf16Big ? 1 : 0)] = ascii[i];
  return bytes;
}

/// Follows a root that was an empty tag, so that it can be made one again.
constexpr std::string_view kOpenedMark = "<!--opened by navbake-->";

bool isOurs(const SectionPlace& place) { return has(place, "generator", "navbake"); }

bool isReplacedBy(const SectionPlace& place, const Graph& graph) {
  return isOurs(place) && has(place, "method", graph.method) && has(place, "agent", graph.agent.name);
}

bool isOfSameGraph(const SectionPlace& a, const SectionPlace& b) {
  return std::ranges::all_of(std::array{"generator", "method", "agent"}, [&](const char* key) {
    return a.attributes.contains(key) && b.attributes.contains(key) && a.attributes.at(key) == b.attributes.at(key);
  });
}

bool isWithin(const SectionPlace& inner, const SectionPlace& outer) {
  return inner.begin > outer.begin && inner.end < outer.end;
}

XmlLayout deeper(const XmlLayout& layout) { return {layout.lineStart + layout.indent, layout.indent}; }

}  // namespace

bool has(const SectionPlace& place, std::string_view attribute, std::string_view value) {
  const auto found = place.attributes.find(attribute);
  return found != place.attributes.end() && found->second == escapeXml(value);
}

XmlMap::XmlMap(std::string bytes, const std::string& source)
    : bytes_(std::move(bytes)),
      source_(source),
      encoding_(encodingOf(bytes_)),
      narrowed_(narrowed(bytes_, encoding_)),
      outline_(outlineOf(units(), source)) {
  if (!outline_.sections.empty() && outline_.sections[0].end > outline_.rootClose) {
    throw InputError(source + ": the root is itself a graph section, so there is no map to put one in");
  }
}

/// Where the line end and indentation before `offset` begin; `offset` itself if other text shares its line.
std::size_t XmlMap::lineStartBefore(std::size_t offset) const {
  const std::string_view text = units();
  const std::size_t last = text.substr(0, offset).find_last_not_of(" \t");
  if (last == std::string_view::npos || (text[last] != '\n' && text[last] != '\r')) return offset;
  return last > 0 && text.substr(last - 1, 2) == "\r\n" ? last - 1 : last;
}

XmlLayout XmlMap::layout() const {
  const std::string_view text = units();
  const std::size_t start = lineStartBefore(outline_.firstChild);
  if (start != outline_.firstChild) {
    const std::string_view lineStart = text.substr(start, outline_.firstChild - start);
    const std::string_view indent = lineStart.substr(lineStart.find_last_of("\r\n") + 1);
    return {std::string(lineStart), std::string(indent.empty() ? "  " : indent)};
  }
  const std::size_t end = text.find_first_of("\r\n");
  if (end == std::string_view::npos || text[end] == '\n') return {};
  return {text.substr(end, 2) == "\r\n" ? "\r\n  " : "\r  ", "  "};
}

bool XmlMap::isWorld() const { return rootName() == "world" && !outline_.sectors.empty(); }

std::vector<SectionPlace> XmlMap::sectionsOutdatedBy(std::span<const Graph> graphs) const {
  const auto level = graphs.empty() ? std::nullopt : propertyOf(graphs[0].inputs, "level");
  std::vector<SectionPlace> outdated;
  for (const SectionPlace& place : outline_.sections) {
    if (level && isOurs(place) && !place.level.empty() && place.level != *level &&
        std::ranges::none_of(graphs, [&](const Graph& graph) { return isReplacedBy(place, graph); })) {
      outdated.push_back(place);
    }
  }
  return outdated;
}

/// New text goes here, before any white space, so that taking it out with its own line start leaves the map as it was.
std::size_t XmlMap::endOfTextBefore(std::size_t offset) const {
  return units().substr(0, offset).find_last_not_of(" \t\r\n") + 1;
}

bool XmlMap::isBlankWithout(std::size_t begin, std::size_t end, std::span<const Edit> edits) const {
  std::vector<const Edit*> within;
  for (const Edit& edit : edits) {
    if (edit.begin >= begin && edit.end <= end) within.push_back(&edit);
  }
  std::ranges::sort(within, {}, &Edit::begin);
  for (const Edit* edit : within) {
    if (edit->write || !trimmed(units().substr(begin, edit->begin - begin)).empty()) return false;
    begin = edit->end;
  }
  return trimmed(units().substr(begin, end - begin)).empty();
}

void XmlMap::removeEmptyWrappers(std::vector<Edit>& edits, const SectionPlace* spared) const {
  for (const SectionPlace& wrapper : outline_.wrappers) {
    const auto isInside = [&](const Edit& edit) { return edit.begin >= wrapper.inside && edit.end <= wrapper.closing; };
    if (&wrapper == spared || std::ranges::none_of(edits, isInside) ||
        !isBlankWithout(wrapper.inside, wrapper.closing, edits)) {
      continue;
    }
    std::erase_if(edits, isInside);
    edits.push_back(removalOf(wrapper));
  }
}

XmlMap::Edit XmlMap::insertionOf(std::vector<const Graph*> graphs, Embedding embedding,
                                 const SectionPlace* wrapper) const {
  const bool wraps = embedding != Embedding::kGraph && wrapper == nullptr;
  const bool opensRoot = outline_.rootIsEmptyTag;
  std::size_t at = opensRoot ? outline_.rootClose : endOfTextBefore(outline_.rootClose);
  if (wrapper != nullptr) {
    at = endOfTextBefore(wrapper->closing);
  } else if (isWorld()) {
    // And after the sections and wrappers that follow that sector.
    at = outline_.sectors.back().end;
    for (std::size_t before = 0; before != at;) {
      before = at;
      for (const auto* list : {&outline_.wrappers, &outline_.sections}) {
        for (const SectionPlace& place : *list) {
          at = place.begin >= at && endOfTextBefore(place.begin) == at ? place.end : at;
        }
      }
    }
  }
  const auto write = [=, graphs = std::move(graphs), style = layout()](const TextSink& sink) {
    if (opensRoot) sink(std::string(">").append(kOpenedMark));
    if (wraps) sink(style.lineStart + "<meta plugin=\"navbake\">");
    const XmlLayout own = embedding == Embedding::kGraph ? style : deeper(style);
    for (const Graph* graph : graphs) {
      sink(own.lineStart);
      writeSection(*graph, own, sink);
    }
    if (wraps) sink(style.lineStart + "</meta>");
    if (opensRoot) sink(style.lineStart.substr(0, style.lineStart.find_last_of("\r\n") + 1) + "</");
  };
  // The slash of an empty root gives way to its name.
  return {at, opensRoot ? at + 1 : at, write,
          opensRoot ? rawBytes(outline_.rootName, outline_.rootName + outline_.rootNameSize) : ""};
}

void XmlMap::addAddons(std::span<const Graph> graphs, std::vector<Edit>& edits) const {
  std::map<std::string, const SectionPlace*> sectors;
  for (const SectionPlace& sector : outline_.sectors) {
    if (sector.closing < sector.inside) continue;
    const std::string tag =
        asUtf8(decodeText(std::string(rawBytes(sector.begin, sector.inside)), encoding_)) + "</sector>";
    pugi::xml_document document;
    document.load_buffer(tag.data(), tag.size(), pugi::parse_default, pugi::encoding_utf8);
    sectors.emplace(document.document_element().attribute("name").value(), &sector);
  }
  for (const Graph& graph : graphs) {
    if (graph.nodes.empty()) continue;
    const auto sector = sectors.find(graph.sector);
    if (sector == sectors.end()) {
      throw InputError(source_ + ": has no <sector> named " + inQuotes(graph.sector) +
                       " to put a cel addon in; use --embed meta");
    }
    const auto isHeir = [&](const SectionPlace& addon) {
      return isReplacedBy(addon, graph) && isWithin(addon, *sector->second);
    };
    const auto old = std::ranges::find_if(outline_.addons, isHeir);
    const std::size_t at = old != outline_.addons.end() ? old->end : endOfTextBefore(sector->second->closing);
    edits.push_back({at, at, [&graph, style = deeper(layout())](const TextSink& sink) {
                       sink(style.lineStart);
                       writeCelAddon(graph, style, sink);
                     }});
  }
}

std::string_view XmlMap::rawBytes(std::size_t begin, std::size_t end) const {
  const std::size_t unitSize = encoding_ == Encoding::kBytes ? 1 : 2;
  return std::string_view(bytes_).substr(begin * unitSize, (end - begin) * unitSize);
}

void XmlMap::apply(std::vector<Edit> edits, const TextSink& sink) const {
  const TextSink insert = [&](std::string_view ascii) {
    encoding_ == Encoding::kBytes ? sink(ascii) : sink(widened(ascii, encoding_));
  };
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    // One of ours may have been moved into another, and goes with it.
    if (edit.begin < copied && !edit.write) continue;
    sink(rawBytes(copied, std::max(copied, edit.begin)));
    if (edit.write) edit.write(insert);
    sink(edit.raw);
    copied = std::max(copied, edit.end);
  }
  sink(rawBytes(copied, bytes_.size()));
}

void XmlMap::writeWith(std::span<const Graph> graphs, const TextSink& sink, std::optional<Embedding> embedding) const {
  const Embedding form = embedding.value_or(isWorld() ? Embedding::kMeta : Embedding::kGraph);
  const bool wrapped = form != Embedding::kGraph;
  const std::vector<SectionPlace> outdated = sectionsOutdatedBy(graphs);
  const auto goes = [&](const SectionPlace& place) {
    return std::ranges::any_of(graphs, [&](const Graph& graph) { return isReplacedBy(place, graph); }) ||
           std::ranges::any_of(outdated, [&](const SectionPlace& old) { return isOfSameGraph(place, old); });
  };
  auto waiting = listOf(graphs, [](const Graph& graph) { return &graph; });
  std::vector<Edit> edits;
  for (const SectionPlace& place : outline_.sections) {
    if (!goes(place)) continue;
    if (parseNumber(place.attributes.at("version")).value_or(0) > kGraphVersion) {
      throw InputError(source_ + ":" + std::to_string(lineAt(units(), place.begin)) + ": the graph here has version " +
                       place.attributes.at("version") +
                       ", from a newer navbake; use that, or take the graph out with 'bake strip'");
    }
    const bool sameForm = wrapped == std::ranges::any_of(outline_.wrappers, [&](const SectionPlace& wrapper) {
                            return isWithin(place, wrapper);
                          });
    const auto heir = std::ranges::find_if(waiting, [&](const Graph* graph) {
      return sameForm && isReplacedBy(place, *graph) && has(place, "sector", graph->sector);
    });
    if (heir == waiting.end()) {
      edits.push_back(removalOf(place));
      continue;
    }
    edits.push_back(
        {place.begin, place.end, [graph = *heir, style = wrapped ? deeper(layout()) : layout()](const TextSink& out) {
           writeSection(*graph, style, out);
         }});
    waiting.erase(heir);
  }
  const auto isOpen = [](const SectionPlace& wrapper) { return wrapper.closing >= wrapper.inside; };
  const auto found =
      wrapped && !waiting.empty() ? std::ranges::find_if(outline_.wrappers, isOpen) : outline_.wrappers.end();
  const SectionPlace* wrapper = found == outline_.wrappers.end() ? nullptr : &*found;
  removeEmptyWrappers(edits, wrapper);
  for (const SectionPlace& addon : outline_.addons) {
    if (goes(addon)) edits.push_back(removalOf(addon));
  }
  if (form == Embedding::kCel) addAddons(graphs, edits);
  if (!waiting.empty()) edits.push_back(insertionOf(std::move(waiting), form, wrapper));
  apply(std::move(edits), sink);
}

std::size_t XmlMap::writeWithout(const Choice& chosen, const TextSink& sink) const {
  std::vector<Edit> edits;
  const auto remove = [&](const std::vector<SectionPlace>& places) {
    for (const SectionPlace& place : places) {
      if (isOurs(place) && chosen(place)) edits.push_back(removalOf(place));
    }
  };
  remove(outline_.sections);
  const std::size_t count = edits.size();
  removeEmptyWrappers(edits, nullptr);
  remove(outline_.addons);
  if (!outline_.rootIsEmptyTag && units().substr(outline_.rootInside).starts_with(kOpenedMark)) {
    const std::size_t afterMark = outline_.rootInside + kOpenedMark.size();
    if (afterMark <= outline_.rootClose && isBlankWithout(afterMark, outline_.rootClose, edits)) {
      edits = {{outline_.rootInside - 1, outline_.rootEnd, [](const TextSink& out) { out("/>"); }}};
    }
  }
  apply(std::move(edits), sink);
  return count;
}

}  // namespace navbake
