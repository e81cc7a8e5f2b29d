#include "formats/map/xml_map.h"

#include <algorithm>

#include "bake/core/error.h"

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

bool has(const SectionPlace& place, std::string_view attribute, std::string_view value) {
  const auto found = place.attributes.find(attribute);
  return found != place.attributes.end() && found->second == escapeXml(value);
}

bool isOutdatedBy(const SectionPlace& place, const Graph& graph) {
  return has(place, "generator", "navbake") && has(place, "method", graph.method) &&
         has(place, "agent", graph.agent.name);
}

}  // namespace

XmlMap::XmlMap(std::string bytes, const std::string& source)
    : bytes_(std::move(bytes)),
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

void XmlMap::writeWith(std::span<const Graph> graphs, const TextSink& sink) const {
  const std::size_t unitSize = encoding_ == Encoding::kBytes ? 1 : 2;
  const TextSink insert = [&](std::string_view ascii) {
    unitSize == 1 ? sink(ascii) : sink(widened(ascii, encoding_));
  };
  std::size_t copied = 0;
  const auto copyUpTo = [&](std::size_t end) {
    sink(std::string_view(bytes_).substr(copied * unitSize, (end - copied) * unitSize));
    copied = end;
  };
  const XmlLayout style = layout();

  std::vector<const Graph*> waiting;
  for (const Graph& graph : graphs) waiting.push_back(&graph);
  for (const SectionPlace& place : outline_.sections) {
    if (std::ranges::none_of(graphs, [&](const Graph& graph) { return isOutdatedBy(place, graph); })) continue;
    const auto heir = std::ranges::find_if(waiting, [&](const Graph* graph) {
      return isOutdatedBy(place, *graph) && has(place, "sector", graph->sector);
    });
    copyUpTo(heir != waiting.end() ? place.begin : lineStartBefore(place.begin));
    copied = place.end;
    if (heir == waiting.end()) continue;
    writeSection(**heir, style, insert);
    waiting.erase(heir);
  }

  // New sections go before the white space that ends the root, so that taking them out leaves the map as it was.
  const bool opensRoot = outline_.rootIsEmptyTag && !waiting.empty();
  copyUpTo(opensRoot ? outline_.rootClose : units().substr(0, outline_.rootClose).find_last_not_of(" \t\r\n") + 1);
  if (opensRoot) insert(">");
  for (const Graph* graph : waiting) {
    insert(style.lineStart);
    writeSection(*graph, style, insert);
  }
  if (opensRoot) {
    insert(style.lineStart.substr(0, style.lineStart.find_last_of("\r\n") + 1) + "</");
    sink(std::string_view(bytes_).substr(outline_.rootName * unitSize, outline_.rootNameSize * unitSize));
    ++copied;  // the slash
  }
  sink(std::string_view(bytes_).substr(copied * unitSize));
}

}  // namespace navbake
