// Assimp is not used: it hangs on a file that is cut short, and misreads strips, elements that it does not know, and
// binary data that begins with a line feed.

#include <algorithm>
#include <array>
#include <sstream>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/file/little_endian.h"
#include "formats/scene/add_polygon.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

struct PlyType {
  std::size_t size = 0;  // bytes
  double (*decode)(std::string_view littleEndian) = nullptr;
  bool isFloat = false;

  template <class Number>
  static constexpr PlyType of() {
    return {sizeof(Number), [](std::string_view bytes) -> double { return littleEndianAt<Number>(bytes, 0); },
            std::is_same_v<Number, float>};
  }
};

struct PlyProperty {
  std::string name;
  PlyType type;
  std::optional<PlyType> count;  // if it is a list
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

/// Part by part, as in text STL and Collada, so that a level has one hash in all three.
double asAssimpRounds(std::string_view number) {
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  const double digits = parseNumber(number.substr(0, mark)).value_or(0);
  const double exponent = mark < number.size() ? parseNumber(number.substr(mark + 1)).value_or(0) : 0;
  return (static_cast<float>(std::trunc(digits)) + static_cast<float>(digits - std::trunc(digits))) *
         std::pow(10.F, static_cast<float>(exponent));
}

class PlyReader {
 public:
  PlyReader(std::string_view bytes, const Scene& scene) : rest_(bytes), scene_(scene) {}

  Triangles read() && {
    if (lowerCase(trimmed(takeLine())) != "ply") fail("not a PLY file: it does not begin with 'ply'");
    while (readHeaderLine()) {
    }
    if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian") {
      fail("the PLY header gives no known format");
    }
    isText_ = format_ == "ascii";
    isBigEndian_ = format_ == "binary_big_endian";
    for (const PlyElement& element : elements_) readElement(element);
    if (sizes_.empty() && !vertices_.empty()) fail("the file holds points but no faces; make a mesh of them first");
    return triangles();
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(scene_.source + ": " + cause); }
  [[noreturn]] void failInRecord() const {
    fail("the file is cut short or damaged at " + element_->name + " " + std::to_string(record_ + 1) + " of " +
         std::to_string(element_->count));
  }

  /// A header of binary data ends in LF or CR LF, unless all of its lines end in CR.
  std::string_view takeLine() {
    if (lineEnd_ == 0) {
      lineEnd_ =
          rest_.starts_with("ply\r") && !rest_.starts_with("ply\r\n") && !rest_.starts_with("ply\r\r") ? '\r' : '\n';
    }
    const std::string_view line = rest_.substr(0, rest_.find(lineEnd_));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    return line;
  }

  [[nodiscard]] PlyType typeNamed(const std::string& name) const {
    using Names = std::pair<std::string_view, std::string_view>;
    constexpr std::array<std::pair<Names, PlyType>, 8> kTypes{{{{"char", "int8"}, PlyType::of<std::int8_t>()},
                                                               {{"uchar", "uint8"}, PlyType::of<std::uint8_t>()},
                                                               {{"short", "int16"}, PlyType::of<std::int16_t>()},
                                                               {{"ushort", "uint16"}, PlyType::of<std::uint16_t>()},
                                                               {{"int", "int32"}, PlyType::of<std::int32_t>()},
                                                               {{"uint", "uint32"}, PlyType::of<std::uint32_t>()},
                                                               {{"float", "float32"}, PlyType::of<float>()},
                                                               {{"double", "float64"}, PlyType::of<double>()}}};
    for (const auto& [names, type] : kTypes) {
      if (name == names.first || name == names.second) return type;
    }
    fail("the PLY header has the unknown type " + inQuotes(name) + "; is it cut short?");
  }

  /// Returns false after the last.
  bool readHeaderLine() {
    if (rest_.empty()) fail("the file is cut short in its PLY header");
    std::istringstream line{std::string(takeLine())};
    std::array<std::string, 5> words;
    for (std::string& word : words) line >> word;
    if (words[0] == "format") format_ = words[1];
    if (words[0] == "element") {
      const double count = parseNumber(words[2]).value_or(-1);
      if (count < 0 || count > 1e15) fail("the PLY element " + inQuotes(words[1]) + " has no count");
      elements_.push_back({words[1], static_cast<std::uint64_t>(count), {}});
    }
    if (words[0] == "property" && !elements_.empty()) {
      elements_.back().properties.push_back(words[1] == "list"
                                                ? PlyProperty{words[4], typeNamed(words[3]), typeNamed(words[2])}
                                                : PlyProperty{words[2], typeNamed(words[1]), {}});
    }
    return words[0] != "end_header";
  }

  /// NaN for text that is no finite number, which does no harm in a normal.
  double take(const PlyType& type) {
    if (isText_) {
      const std::string_view word = line_.substr(0, line_.find_first_of(" \t"));
      line_ = trimmed(line_.substr(word.size()));
      if (word.empty()) failInRecord();
      const double value = parseNumber(word).value_or(std::nan(""));
      return type.isFloat && std::abs(value) < 1024 ? asAssimpRounds(word) : value;
    }
    if (rest_.size() < type.size) failInRecord();
    std::array<char, 8> bytes{};
    rest_.remove_prefix(rest_.copy(bytes.data(), type.size));
    if (isBigEndian_) std::reverse(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(type.size));
    return type.decode({bytes.data(), type.size});
  }

  void takeValues(const PlyProperty& property, std::vector<double>& values) {
    const double count = property.count ? take(*property.count) : 1;
    if (std::isnan(count) || count < 0) failInRecord();
    for (values.clear(); static_cast<double>(values.size()) < count;) values.push_back(take(property.type));
  }

  void readElement(const PlyElement& element) {
    const auto placeOf = [&](std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find(element.properties, name, &PlyProperty::name) -
                                      element.properties.begin());
    };
    const std::size_t size = element.properties.size();
    const std::array axes{placeOf("x"), placeOf("y"), placeOf("z")};
    const std::size_t corners = std::min(placeOf("vertex_indices"), placeOf("vertex_index"));
    const bool isVertex = element.name == "vertex";
    const bool isFace = element.name == "face" || element.name == "tristrips";
    const auto isMissing = [&](std::size_t i) { return i == size || element.properties[i].count; };
    if (element.count > 0 &&
        (size == 0 || (isVertex && std::ranges::any_of(axes, isMissing)) || (isFace && corners == size))) {
      const char* missing = isFace ? "vertex_indices" : "properties";
      fail("the PLY element " + inQuotes(element.name) + " has no " + (isVertex ? "x, y and z" : missing));
    }
    std::vector<std::vector<double>> values(size);
    element_ = &element;
    for (record_ = 0; record_ < element.count; ++record_) {
      for (line_ = {}; isText_ && line_.empty() && !rest_.empty();) line_ = trimmed(takeLine());
      for (std::size_t i = 0; i < size; ++i) takeValues(element.properties[i], values[i]);
      if (isVertex) addVertex({values[axes[0]][0], values[axes[1]][0], values[axes[2]][0]});
      if (isFace) element.name == "face" ? addFace(values[corners]) : addStrips(values[corners]);
    }
  }

  void addVertex(Vec3 p) {
    if (!isFinite(p)) {
      fail("vertex " + std::to_string(record_ + 1) + " has a coordinate that is NaN, infinite or mistyped");
    }
    vertices_.push_back(
        scene_.frame.toWorking(Vec3{asInBinaryFormats(p.x), asInBinaryFormats(p.y), asInBinaryFormats(p.z)}));
  }

  void addFace(std::span<const double> corners) {
    for (const double corner : corners) {
      if (std::isnan(corner) || corner < 0 || corner > 4e9) failInRecord();
      corners_.push_back(static_cast<std::uint32_t>(corner));
    }
    sizes_.push_back(static_cast<std::uint32_t>(corners.size()));
    if (corners_.size() > 3 * kMostTriangles) {
      fail("the level has more than " + std::to_string(kMostTriangles) + " triangles");
    }
  }

  /// An index of -1 starts the next strip, and every other triangle of a strip is turned.
  void addStrips(std::span<const double> indices) {
    for (std::size_t i = 0, inStrip = 0; i < indices.size(); ++i) {
      inStrip = indices[i] == -1 || indices[i] == 0xFFFFFFFFU ? 0 : inStrip + 1;
      const std::size_t turned = 1 - inStrip % 2;
      if (inStrip >= 3) addFace(std::array{indices[i - 2 + turned], indices[i - 1 - turned], indices[i]});
    }
  }

  [[nodiscard]] Triangles triangles() const {
    for (const auto corner : corners_) {
      if (corner >= vertices_.size()) {
        fail("a face uses vertex " + std::to_string(corner) + ", which is not there; the file has " +
             std::to_string(vertices_.size()) + ", counted from 0");
      }
      requireWithinWorld(vertices_[corner], scene_.frame, scene_.source);
    }
    Triangles triangles;
    triangles.vertices = Vertices(vertices_);
    triangles.faces.reserve(sizes_.size());
    for (std::span<const std::uint32_t> rest = corners_; const std::uint32_t size : sizes_) {
      addPolygon(rest.first(size), 0, triangles);
      rest = rest.subspan(size);
    }
    return triangles;
  }

  std::string_view rest_;
  const Scene& scene_;
  char lineEnd_ = 0;
  std::string format_;
  bool isText_ = false;
  bool isBigEndian_ = false;
  std::vector<PlyElement> elements_;
  const PlyElement* element_ = nullptr;  // that is being read
  std::uint64_t record_ = 0;
  std::string_view line_;  // what is left of a record of text
  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> corners_;
  std::vector<std::uint32_t> sizes_;  // of each face
};

}  // namespace

Scene readPly(MeshFile file) {
  Scene scene = file.emptyScene();
  const std::string bytes = decodeText(std::move(file.bytes));
  scene.sectors.push_back({.triangles = PlyReader(bytes, scene).read(), .objects = {Object{}}});
  return scene;
}

}  // namespace navbake
