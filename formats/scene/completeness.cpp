#include "formats/scene/completeness.h"

#include <cstdint>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <vector>

#include <span>
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/xml_document.h"

namespace navbake {
namespace {

struct PlyProperty {
  std::size_t countSize = 0;  // bytes; 0 unless it is a list
  std::size_t valueSize = 0;
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

std::uint64_t unsignedFrom(std::string_view bytes, bool bigEndian) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8U | static_cast<unsigned char>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

class PlyChecker {
 public:
  PlyChecker(std::string_view bytes, const std::string& source) : rest_(bytes), source_(source) {}

  void check() {
    if (lowerCase(trimmed(takeLine().value_or(""))) != "ply") fail("not a PLY file: it does not begin with 'ply'");
    while (readHeaderLine()) {
    }
    if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian") {
      fail("the PLY header gives no known format");
    }
    for (const PlyElement& element : elements_) {
      if (element.properties.empty() && element.count > 0) {
        fail("the PLY element " + inQuotes(element.name) + " has no properties");
      }
      for (std::uint64_t i = 0; i < element.count; ++i) {
        if (!(format_ == "ascii" ? skipTextRecord(element) : skipBinaryRecord(element))) {
          fail("the file is cut short or damaged at " + element.name + " " + std::to_string(i + 1) + " of " +
               std::to_string(element.count));
        }
      }
    }
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(source_ + ": " + cause); }

  std::optional<std::string_view> takeLine() {
    if (rest_.empty()) return std::nullopt;
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    return line;
  }

  std::size_t sizeOf(std::istream& words, const std::string& first = {}) const {
    static const std::map<std::string, std::size_t> kSizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                           {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                           {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                           {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    std::string type = first;
    if (type.empty()) words >> type;
    if (!kSizes.contains(type)) fail("the PLY header has the unknown type " + inQuotes(type) + "; is it cut short?");
    return kSizes.at(type);
  }

  /// Returns false after the last.
  bool readHeaderLine() {
    const auto line = takeLine();
    if (!line) fail("the file is cut short in its PLY header");
    std::istringstream words{std::string(*line)};
    std::string keyword;
    words >> keyword;
    if (keyword == "format") words >> format_;
    if (keyword == "element") {
      PlyElement& element = elements_.emplace_back();
      words >> element.name >> element.count;
    }
    if (keyword == "property" && !elements_.empty()) {
      std::string type;
      words >> type;
      elements_.back().properties.push_back(type == "list" ? PlyProperty{sizeOf(words), sizeOf(words)}
                                                           : PlyProperty{0, sizeOf(words, type)});
    }
    return keyword != "end_header";
  }

  bool skipBinaryRecord(const PlyElement& element) {
    return std::ranges::all_of(element.properties, [&](const PlyProperty& property) {
      const auto [countSize, valueSize] = property;
      if (rest_.size() < countSize) return false;
      const std::uint64_t count =
          countSize == 0 ? 1 : unsignedFrom(rest_.substr(0, countSize), format_ == "binary_big_endian");
      if ((rest_.size() - countSize) / valueSize < count) return false;
      rest_.remove_prefix(countSize + count * valueSize);
      return true;
    });
  }

  bool skipTextRecord(const PlyElement& element) {
    std::string_view line;
    while (line.empty() && !rest_.empty()) line = trimmed(takeLine().value_or(""));
    const auto takeWord = [&] {
      const std::string_view word = line.substr(0, line.find_first_of(" \t"));
      line = trimmed(line.substr(word.size()));
      return word;
    };
    for (const PlyProperty& property : element.properties) {
      const double count = property.countSize == 0 ? 1 : parseNumber(takeWord()).value_or(-1);
      if (count < 0 || count > static_cast<double>(line.size())) return false;
      for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
        if (takeWord().empty()) return false;
      }
    }
    return true;
  }

  std::string_view rest_;
  const std::string& source_;
  std::string format_;
  std::vector<PlyElement> elements_;
};

/// Counts the nodes that a Collada scene unfolds to.
class NodeCounter {
 public:
  NodeCounter(const pugi::xml_node& root, const std::string& source) : root_(root), source_(source) {}

  void check() {
    for (const char* library : {"library_nodes", "library_visual_scenes"}) {
      for (const pugi::xml_node list : root_.children(library)) collect(list, 0);
    }
    for (const pugi::xml_node list : root_.children("library_visual_scenes")) count(list, 0);
  }

 private:
  static constexpr int kDeepest = 1000;
  static constexpr std::size_t kMostNodes = 1'000'000;  // Assimp takes over a kilobyte for each

  void requireShallow(int depth) const {
    if (depth > kDeepest) {
      throw InputError(source_ + ": nodes are nested more than 1000 deep, or are instances of each other in a circle");
    }
  }

  void collect(const pugi::xml_node& parent, int depth) {
    requireShallow(depth);
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view kind = child.name();
      if (kind != "node" && kind != "visual_scene") continue;
      const std::string id = std::string("#") + child.attribute("id").value();
      const std::string name = std::string("#") + child.attribute("name").value();
      (depth == 0 ? library_ : inScenes_)[id].push_back(child);
      if (name != id) inScenes_[name].push_back(child);
      collect(child, depth + 1);
    }
  }

  /// Assimp looks in the libraries by id, and then in the scene by id or name. Any of several may be the one it takes.
  [[nodiscard]] std::span<const pugi::xml_node> nodesAt(const std::string& url) const {
    for (const auto* nodes : {&library_, &inScenes_}) {
      if (const auto found = nodes->find(url); found != nodes->end()) return found->second;
    }
    return {};
  }

  void count(const pugi::xml_node& parent, int depth) {
    requireShallow(depth);
    if (++nodes_ > kMostNodes) {
      throw InputError(source_ + ": its instances unfold to more than " + std::to_string(kMostNodes) + " nodes");
    }
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view kind = child.name();
      if (kind == "node" || kind == "visual_scene") count(child, depth + 1);
      if (kind != "instance_node") continue;
      for (const pugi::xml_node& node : nodesAt(child.attribute("url").value())) count(node, depth + 1);
    }
  }

  pugi::xml_node root_;
  const std::string& source_;
  std::map<std::string, std::vector<pugi::xml_node>> library_;  // by "#id"
  std::map<std::string, std::vector<pugi::xml_node>> inScenes_;
  std::size_t nodes_ = 0;
};

}  // namespace

void requireWholeCollada(std::string_view text, const std::string& source) {
  pugi::xml_document document;
  loadXml(text, source, document);
  NodeCounter(document.document_element(), source).check();
}

void requireWholePly(std::string_view bytes, const std::string& source) { PlyChecker(bytes, source).check(); }

void requireWholeStl(std::string_view bytes, const std::string& source) {
  constexpr std::size_t kHeader = 84;
  constexpr std::size_t kTriangle = 50;
  if (bytes.size() >= kHeader && bytes.size() == kHeader + kTriangle * unsignedFrom(bytes.substr(80, 4), false)) return;
  const std::string_view text = trimmed(bytes);
  if (!lowerCase(trimmed(text.substr(text.find_last_of("\r\n") + 1))).starts_with("endsolid")) {
    throw InputError(source + ": the file is cut short, or not STL: it neither ends with 'endsolid' nor has the size " +
                     "that a binary header would give");
  }
}

}  // namespace navbake
