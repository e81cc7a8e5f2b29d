// Assimp is not used: it silently loses vertices that are indented, follow a byte-order mark or are written like `.5`;
// cuts names at a space; accepts NaN and faces that are cut short; and rounds to floats even far from the origin.
//
// Runs of lines are read on all cores, twice: first to count, so that each knows what comes before it, and then in
// full.

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/scene/add_polygon.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

constexpr std::size_t kRunSize = 1U << 14U;  // bytes

/// Steps through lines that end in LF, CR LF or CR, and joins those that end in a backslash to the next.
class ObjLines {
 public:
  /// `before` is the number of lines that the file has before this text.
  explicit ObjLines(std::string_view text, std::size_t before = 0) : rest_(text), number_(before) {}

  /// Returns whether there is another.
  bool next() {
    if (rest_.empty()) return false;
    joined_.clear();
    for (line_ = takeLine(); line_.ends_with('\\') && !line_.starts_with('#') && !rest_.empty(); line_ = takeLine()) {
      joined_.append(line_.substr(0, line_.size() - 1)) += ' ';
    }
    if (!joined_.empty()) line_ = joined_.append(line_);
    return true;
  }

  /// Removes and returns the line's next word; nothing at its end or at a comment.
  std::string_view takeWord() {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
    std::size_t begin = 0;
    while (begin < line_.size() && isBlank(line_[begin])) ++begin;
    std::size_t end = begin;
    while (end < line_.size() && !isBlank(line_[end]) && line_[end] != '#') ++end;
    const std::string_view word = line_.substr(begin, end - begin);
    line_.remove_prefix(end);
    return word;
  }

  /// What is left of the line.
  [[nodiscard]] std::string_view line() const { return line_; }
  /// From 1. Lines that are joined have that of the last.
  [[nodiscard]] std::size_t number() const { return number_; }
  /// Whether the text stops with no end to this line.
  [[nodiscard]] bool unterminated() const { return unterminated_; }

 private:
  std::string_view takeLine() {
    // Each search goes on from where it stopped, since most files have only one of the two.
    beforeReturn_ = std::min(rest_.find('\r', beforeReturn_), rest_.size());
    beforeFeed_ = std::min(rest_.find('\n', beforeFeed_), rest_.size());
    const std::size_t end = std::min(beforeReturn_, beforeFeed_);
    const std::string_view line = trimmed(rest_.substr(0, end));
    unterminated_ = end == rest_.size();
    const std::size_t taken = std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1));
    rest_.remove_prefix(taken);
    beforeReturn_ -= std::min(beforeReturn_, taken);
    beforeFeed_ -= std::min(beforeFeed_, taken);
    ++number_;
    return line;
  }

  std::string_view rest_;
  std::size_t number_;
  std::string_view line_;
  std::string joined_;
  std::size_t beforeReturn_ = 0;  // bytes of rest_ that are known to hold no CR
  std::size_t beforeFeed_ = 0;    // and no LF
  bool unterminated_ = false;
};

/// Cuts a text into runs of whole lines, each of about `size` bytes, that can be read apart.
std::vector<std::string_view> runsOfObjLines(std::string_view text, std::size_t size) {
  std::vector<std::string_view> runs;
  while (!text.empty()) {
    std::size_t end = size;
    // A run ends at an LF, unless that line may go on.
    while ((end = text.find('\n', end)) != std::string_view::npos) {
      const std::size_t begin = end == 0 ? 0 : text.rfind('\n', end - 1) + 1;
      ++end;
      if (!trimmed(text.substr(begin, end - begin)).ends_with('\\')) break;
    }
    runs.push_back(text.substr(0, end));
    text.remove_prefix(runs.back().size());
  }
  return runs;
}

/// Of the object, the group and the material.
using ObjNames = std::array<std::string, 3>;

/// It is asked of every line, and comparing strings would take a tenth of the time.
bool isLetter(std::string_view word, char letter) { return word.size() == 1 && word[0] == letter; }

/// Sets a name, and returns true, if the keyword is for one. It runs to the end of its line, or to a comment that is
/// set off by a space.
template <class Names>
bool readName(std::string_view keyword, std::string_view rest, Names& names) {
  if (!isLetter(keyword, 'o') && !isLetter(keyword, 'g') && (keyword.size() == 1 || keyword != "usemtl")) return false;
  if (keyword == "o") names[1] = "";
  names[std::string_view("ogu").find(keyword[0])] = std::string(trimmed(rest.substr(0, rest.find(" #"))));
  return true;
}

/// What some lines add up to.
struct ObjTally {
  std::size_t lines = 0;
  std::size_t vertices = 0;
  std::array<std::optional<std::string>, 3> names;  // the last of each

  static ObjTally of(std::string_view text) {
    ObjTally tally;
    for (ObjLines reader(text); reader.next(); tally.lines = reader.number()) {
      const std::string_view keyword = reader.takeWord();
      if (isLetter(keyword, 'v')) ++tally.vertices;
      readName(keyword, reader.line(), tally.names);
    }
    return tally;
  }
};

/// The faces of one run that have the same names.
struct ObjGroup {
  ObjNames names;
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> sizes;  // of each face
  std::uint32_t object = 0;
};

/// Where a run begins.
struct ObjPlace {
  std::size_t line = 0;
  std::size_t vertex = 0;
  ObjNames names;
};

class ObjRunReader {
 public:
  /// `vertices` has room for all of the file's, since a face may come before its own.
  ObjRunReader(std::string_view text, ObjPlace start, std::span<Vec3> vertices, const std::string& source,
               const Frame& frame)
      : lines_(text, start.line),
        vertex_(start.vertex),
        names_(std::move(start.names)),
        vertices_(vertices),
        source_(source),
        frame_(frame) {}

  std::vector<ObjGroup> read() && {
    while (lines_.next()) {
      const std::string_view keyword = lines_.takeWord();
      if (isLetter(keyword, 'v')) {
        vertices_[vertex_++] = frame_.toWorking(Vec3{coordinate(), coordinate(), coordinate()});
      } else if (isLetter(keyword, 'f') || keyword == "fo") {
        readFace();
      } else if (keyword == "surf") {
        fail("a free-form surface is not read; export it as polygons");
      } else if (keyword == "call") {
        fail("a file that is called from this one is not read; export the level as one file");
      } else if (readName(keyword, lines_.line(), names_)) {
        renamed_ = true;
      }
    }
    return std::move(groups_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(source_ + ":" + std::to_string(lines_.number()) + ": " + cause);
  }

  double coordinate() {
    const std::string_view word = lines_.takeWord();
    if (word.empty()) fail("a vertex has fewer than three coordinates; is the file cut short?");
    if (const auto value = parseNumber(word)) return asInBinaryFormats(*value);
    std::string withPoint(word);  // exporters in some locales write a decimal comma
    std::ranges::replace(withPoint, ',', '.');
    if (const auto value = parseNumber(withPoint)) return asInBinaryFormats(*value);
    fail("the coordinate " + inQuotes(word) + " is not a finite number (NaN, infinite or mistyped)");
  }

  void readFace() {
    if (std::exchange(renamed_, false)) {
      group_ = numbers_.try_emplace(names_, groups_.size()).first->second;
      if (group_ == groups_.size()) groups_.push_back({names_});
    }
    ObjGroup& group = groups_[group_];
    std::uint32_t corners = 0;
    std::ptrdiff_t firstParts = 0;
    long long highest = 0;
    for (std::string_view word = lines_.takeWord(); !word.empty(); word = lines_.takeWord(), ++corners) {
      if (lines_.unterminated()) {
        const std::ptrdiff_t parts = std::ranges::count(word, '/') - (word.ends_with('/') ? 1 : 0);
        if (corners == 0) firstParts = parts;
        if (lines_.line().empty() && parts < firstParts) fail("the last face breaks off; is the file cut short?");
      }
      const long long index = vertexNamedBy(word);
      highest = std::max(highest, index);
      group.corners.push_back(static_cast<std::uint32_t>(index - 1));
    }
    if (corners < 3) fail("a face has fewer than three corners; is the file cut short?");
    if (highest > std::ssize(vertices_)) {
      fail("a face uses vertex " + std::to_string(highest) + ", but the file has only " +
           std::to_string(vertices_.size()) + "; is it cut short?");
    }
    group.sizes.push_back(corners);
  }

  /// From 1.
  [[nodiscard]] long long vertexNamedBy(std::string_view corner) const {
    long long index = 0;
    const char* last = corner.data() + corner.size();
    const auto [end, error] = std::from_chars(corner.data() + (corner[0] == '+' ? 1 : 0), last, index);
    if (index < 0) index += static_cast<long long>(vertex_) + 1;
    if (error != std::errc{} || (end != last && *end != '/') || index <= 0) {
      fail("the face corner " + inQuotes(corner) + " names no vertex");
    }
    return index;
  }

  ObjLines lines_;
  std::size_t vertex_;
  ObjNames names_;
  bool renamed_ = true;
  std::span<Vec3> vertices_;
  const std::string& source_;
  const Frame& frame_;
  std::vector<ObjGroup> groups_;
  std::map<ObjNames, std::size_t> numbers_;  // of those
  std::size_t group_ = 0;
};

struct ObjMesh {
  std::vector<Vec3> vertices;
  std::vector<ObjGroup> groups;
};

ObjMesh parseObj(std::string_view text, const std::string& source, const Frame& frame) {
  // ZBrush ends a file with a NUL, and DOS did with a Ctrl-Z.
  if (text.size() > 1 && (text.back() == '\0' || text.back() == '\x1A')) {
    const std::string_view bare = text.substr(0, text.find_last_not_of(text.back()) + 1);
    // Many after half a line are what a crash leaves of a file.
    if (bare.size() + 1 == text.size() || bare.ends_with('\n') || bare.ends_with('\r')) text = bare;
  }
  if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
    throw InputError(source + ": not an OBJ mesh: the file is binary");
  }
  const std::vector<std::string_view> runs = runsOfObjLines(text, kRunSize);
  std::vector<ObjPlace> starts;
  ObjPlace place;
  for (const ObjTally& tally : parallelMap(runs.size(), [&](std::size_t i) { return ObjTally::of(runs[i]); })) {
    starts.push_back(place);
    place.line += tally.lines;
    place.vertex += tally.vertices;
    for (std::size_t k = 0; k < place.names.size(); ++k) place.names[k] = tally.names[k].value_or(place.names[k]);
  }
  ObjMesh mesh{std::vector<Vec3>(place.vertex), {}};
  std::vector<std::string> faults(runs.size());  // so that the first is told, whichever is found first
  mesh.groups = concatenated(parallelMap(runs.size(), [&](std::size_t i) {
    try {
      return ObjRunReader(runs[i], std::move(starts[i]), mesh.vertices, source, frame).read();
    } catch (const InputError& error) {
      faults[i] = error.what();
      return std::vector<ObjGroup>();
    }
  }));
  for (const std::string& fault : faults) {
    if (!fault.empty()) throw InputError(fault);
  }
  return mesh;
}

/// Numbers the groups' objects in the order that they first appear.
std::vector<Object> objectsOf(std::span<ObjGroup> groups) {
  std::vector<Object> objects;
  std::map<ObjNames, std::uint32_t> numbers;
  for (ObjGroup& each : groups) {
    const auto [entry, added] = numbers.try_emplace(each.names, static_cast<std::uint32_t>(objects.size()));
    each.object = entry->second;
    if (!added) continue;
    const auto& [object, group, material] = each.names;
    objects.push_back(
        {.name = object.empty() ? group : object, .material = material, .topNode = object.empty() ? group : object});
    Object& made = objects.back();
    made.continues = objects.size() > 1 && objects[objects.size() - 2].name == made.name;
    if (!object.empty() && !group.empty()) made.aliases.push_back(group);
    // Each word is a group that the faces are in, though people also write one name with spaces.
    ObjLines words(group);
    if (!words.next()) continue;
    for (std::string_view word = words.takeWord(); !word.empty() && word != group; word = words.takeWord()) {
      made.aliases.emplace_back(word);
    }
  }
  return objects;
}

Triangles trianglesOf(ObjMesh mesh, const std::string& source, const Frame& frame) {
  const std::size_t count = totalSize(mesh.groups, &ObjGroup::corners) - 2 * totalSize(mesh.groups, &ObjGroup::sizes);
  if (count > kMostTriangles) {
    throw InputError(source + ": the level has " + std::to_string(count) + " triangles, and the limit is " +
                     std::to_string(kMostTriangles));
  }
  Triangles triangles;
  triangles.vertices = Vertices(mesh.vertices);
  triangles.faces.reserve(count);
  // A vertex that no face uses may be anywhere.
  const bool anyOutside = !std::ranges::all_of(mesh.vertices, isWithinWorld);
  std::ranges::stable_sort(mesh.groups, {}, &ObjGroup::object);
  for (const ObjGroup& group : mesh.groups) {
    std::span<const std::uint32_t> corners = group.corners;
    for (std::size_t i = 0; anyOutside && i < corners.size(); ++i) {
      requireWithinWorld(mesh.vertices[corners[i]], frame, source);
    }
    for (const std::uint32_t size : group.sizes) {
      addPolygon(corners.first(size), group.object, triangles);
      corners = corners.subspan(size);
    }
  }
  return triangles;
}

}  // namespace

Scene readObj(MeshFile file) {
  Scene scene = file.emptyScene();
  // The text is freed before triangles are made.
  ObjMesh mesh = parseObj(decodeText(std::move(file.bytes)), file.source, scene.frame);
  Sector& sector = scene.sectors.emplace_back();
  sector.objects = objectsOf(mesh.groups);
  sector.triangles = trianglesOf(std::move(mesh), file.source, scene.frame);
  return scene;
}

}  // namespace navbake
