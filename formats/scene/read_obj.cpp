#include "formats/scene/read_obj.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/read_file.h"
#include "formats/scene/add_polygon.h"

namespace navbake {
namespace {

bool isBlank(char c) { return c == ' ' || c == '\t'; }

/// Removes and returns the next word; nothing at the end of the line or at a comment.
std::string_view takeWord(std::string_view& line) {
  std::size_t begin = 0;
  while (begin < line.size() && isBlank(line[begin])) ++begin;
  std::size_t end = begin;
  while (end < line.size() && !isBlank(line[end]) && line[end] != '#') ++end;
  const std::string_view word = line.substr(begin, end - begin);
  line.remove_prefix(end);
  return word;
}

/// A name runs to the end of its line, or to a comment that is set off by a space.
std::string nameIn(std::string_view rest) { return std::string(trimmed(rest.substr(0, rest.find(" #")))); }

/// Other formats hold floats, and a level should bake alike in all. Far from the origin, that would lose too much.
double asInBinaryFormats(double value) { return std::abs(value) < 1024 ? static_cast<float>(value) : value; }

class ObjReader {
 public:
  ObjReader(const std::string& source, const Frame& frame) : source_(source), frame_(frame) {}

  void readLines(std::string_view text) {
    if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
      throw InputError(source_ + ": not an OBJ mesh: the file is binary");
    }
    // Enough for most files, so that nothing is copied as it grows. Pages that stay unused cost nothing.
    vertices_.reserve(text.size() / 24);
    corners_.reserve(text.size() / 6);
    faces_.reserve(text.size() / 24);
    std::string continued;
    while (!text.empty()) {
      const auto end = static_cast<std::size_t>(
          std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
      const std::string_view line = trimmed(text.substr(0, end));
      unterminated_ = end == text.size();
      text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
      ++line_;
      if (line.ends_with('\\') && !line.starts_with('#') && !text.empty()) {
        continued.append(line.substr(0, line.size() - 1)) += ' ';
        continue;
      }
      readLine(continued.empty() ? line : std::string_view(continued.append(line)));
      continued.clear();
    }
    if (highestIndex_ > std::ssize(vertices_)) {
      line_ = lineOfHighest_;
      fail("a face uses vertex " + std::to_string(highestIndex_) + ", but the file has only " +
           std::to_string(vertices_.size()) + "; is it cut short?");
    }
  }

  Sector finish() && {
    addTriangles();
    return std::move(sector_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(source_ + ":" + std::to_string(line_) + ": " + cause);
  }

  void readLine(std::string_view rest) {
    const std::string_view keyword = takeWord(rest);
    if (keyword == "v") {
      vertices_.push_back({coordinate(rest), coordinate(rest), coordinate(rest)});
    } else if (keyword == "f") {
      readFace(rest);
    } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      if (keyword == "o") names_[1].clear();
      names_[std::string_view("ogu").find(keyword[0])] = nameIn(rest);
      namesChanged_ = true;
    }
  }

  double coordinate(std::string_view& rest) const {
    const std::string_view word = takeWord(rest);
    if (word.empty()) fail("a vertex has fewer than three coordinates; is the file cut short?");
    if (const auto value = parseNumber(word)) return asInBinaryFormats(*value);
    std::string withPoint(word);  // exporters in some locales write a decimal comma
    std::ranges::replace(withPoint, ',', '.');
    if (const auto value = parseNumber(withPoint)) return asInBinaryFormats(*value);
    fail("the coordinate " + inQuotes(word) + " is not a finite number (NaN, infinite or mistyped)");
  }

  void readFace(std::string_view rest) {
    if (namesChanged_) beginGroup();
    std::uint32_t corners = 0;
    std::ptrdiff_t firstParts = 0;
    for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest), ++corners) {
      const std::ptrdiff_t parts = unterminated_ ? std::ranges::count(word, '/') - (word.ends_with('/') ? 1 : 0) : 0;
      if (corners == 0) firstParts = parts;
      if (unterminated_ && rest.empty() && parts < firstParts) fail("the last face breaks off; is the file cut short?");
      long long index = 0;
      const char* last = word.data() + word.size();
      const auto [end, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), last, index);
      if (index < 0) index += std::ssize(vertices_) + 1;
      if (error != std::errc{} || (end != last && *end != '/') || index <= 0) {
        fail("the face corner " + inQuotes(word) + " names no vertex");
      }
      if (index > highestIndex_) {
        highestIndex_ = index;
        lineOfHighest_ = line_;
      }
      corners_.push_back(static_cast<std::uint32_t>(index - 1));
    }
    if (corners < 3) fail("a face has fewer than three corners; is the file cut short?");
    faces_.push_back({corners_.size() - corners, corners, object_});
  }

  void beginGroup() {
    const auto [entry, added] = numbers_.try_emplace(names_, static_cast<std::uint32_t>(sector_.objects.size()));
    if (added) {
      const auto& [object, group, material] = names_;
      sector_.objects.push_back(
          {.name = object.empty() ? group : object, .material = material, .topNode = object.empty() ? group : object});
      if (!object.empty() && !group.empty()) sector_.objects.back().aliases.push_back(group);
    }
    object_ = entry->second;
    namesChanged_ = false;
  }

  void addTriangles() {
    const std::size_t count = corners_.size() - 2 * faces_.size();
    if (count > kMostTriangles) {
      throw InputError(source_ + ": the level has " + std::to_string(count) + " triangles, and the limit is " +
                       std::to_string(kMostTriangles));
    }
    sector_.triangles.reserve(count);
    for (Vec3& vertex : vertices_) vertex = frame_.toWorking(vertex);
    if (!std::ranges::is_sorted(faces_, {}, &Face::object)) std::ranges::stable_sort(faces_, {}, &Face::object);
    std::vector<Vec3> polygon;
    for (const Face& face : faces_) {
      polygon.clear();
      for (const std::uint32_t index : std::span(corners_).subspan(face.first, face.count)) {
        polygon.push_back(requireWithinWorld(vertices_[index], frame_, source_));
      }
      addPolygon(polygon, face.object, sector_.triangles);
    }
  }

  struct Face {
    std::size_t first = 0;  // in corners_
    std::uint32_t count = 0;
    std::uint32_t object = 0;
  };

  const std::string& source_;
  const Frame& frame_;
  std::size_t line_ = 0;
  bool unterminated_ = false;  // the line has no end
  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> corners_;  // a face may come before its vertices
  std::vector<Face> faces_;
  long long highestIndex_ = 0;
  std::size_t lineOfHighest_ = 0;
  std::array<std::string, 3> names_;  // object, group and material
  bool namesChanged_ = true;
  std::map<std::array<std::string, 3>, std::uint32_t> numbers_;
  std::uint32_t object_ = 0;
  Sector sector_;
};

}  // namespace

Sector readObj(std::string bytes, const std::string& source, const Frame& frame) {
  ObjReader reader(source, frame);
  reader.readLines(decodeText(std::move(bytes)));  // which is freed before the triangles are made
  return std::move(reader).finish();
}

}  // namespace navbake
