#include "formats/scene/obj_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/read_file.h"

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

class ObjRewriter {
 public:
  explicit ObjRewriter(const std::string& source) : source_(source) {}

  PlainObj rewrite(std::string_view text) {
    if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
      throw InputError(source_ + ": not an OBJ mesh: the file is binary");
    }
    faces_.reserve(text.size() / 2);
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
    writeVertices();
    result_.text += faces_;
    return std::move(result_);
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
    if (const auto value = parseNumber(word)) return *value;
    std::string withPoint(word);  // exporters in some locales write a decimal comma
    std::ranges::replace(withPoint, ',', '.');
    if (const auto value = parseNumber(withPoint)) return *value;
    fail("the coordinate " + inQuotes(word) + " is not a finite number (NaN, infinite or mistyped)");
  }

  void readFace(std::string_view rest) {
    if (namesChanged_) beginGroup();
    faces_ += 'f';
    int corners = 0;
    std::ptrdiff_t firstParts = 0;
    for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest), ++corners) {
      const std::ptrdiff_t parts = std::ranges::count(word, '/') - (word.ends_with('/') ? 1 : 0);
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
      std::array<char, 24> digits{' '};
      faces_.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), index).ptr);
    }
    if (corners < 3) fail("a face has fewer than three corners; is the file cut short?");
    faces_ += '\n';
  }

  void beginGroup() {
    const auto [entry, added] = numbers_.try_emplace(names_, result_.objects.size());
    if (added) {
      const auto& [object, group, material] = names_;
      result_.objects.push_back(
          {.name = object.empty() ? group : object, .material = material, .topNode = object.empty() ? group : object});
      if (!object.empty() && !group.empty()) result_.objects.back().aliases.push_back(group);
    }
    faces_ += "g " + std::to_string(entry->second) + "\n";
    namesChanged_ = false;
  }

  void writeVertices() {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      std::vector<double> sample{0};
      for (std::size_t i = 0; i < vertices_.size(); i += vertices_.size() / 256 + 1) {
        sample.push_back(vertices_[i].*axis);
      }
      std::ranges::sort(sample);
      result_.origin.*axis = std::round(sample[sample.size() / 2] / 1024) * 1024;
    }
    result_.text.reserve(32 * vertices_.size() + faces_.size());
    for (const Vec3 vertex : vertices_) {
      const Vec3 local = vertex - result_.origin;
      result_.text += 'v';
      for (const double value : {local.x, local.y, local.z}) appendNumber(result_.text += ' ', value, 8);
      result_.text += '\n';
    }
  }

  const std::string& source_;
  std::size_t line_ = 0;
  bool unterminated_ = false;  // the line has no end
  std::vector<Vec3> vertices_;
  std::string faces_;
  long long highestIndex_ = 0;
  std::size_t lineOfHighest_ = 0;
  std::array<std::string, 3> names_;  // object, group and material
  bool namesChanged_ = true;
  std::map<std::array<std::string, 3>, std::size_t> numbers_;
  PlainObj result_;
};

}  // namespace

PlainObj makePlain(std::string bytes, const std::string& source) {
  return ObjRewriter(source).rewrite(decodeText(std::move(bytes)));
}

void restoreNames(std::vector<Object> objects, Sector& sector) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(sector.objects.size());
  for (const Object& group : sector.objects) numbers.push_back(static_cast<std::uint32_t>(std::stoul(group.name)));
  for (Triangle& triangle : sector.triangles) triangle.object = numbers[triangle.object];
  sector.objects = std::move(objects);
  sector.markers.clear();  // OBJ has none
}

}  // namespace navbake
