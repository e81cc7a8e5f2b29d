#include <array>

#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/quake/textures.h"
#include "formats/quake/words.h"

namespace navbake::quake {
namespace {

/// What a face of Quake 2 says of its brush, if anything.
std::optional<Matter> matterInQuake2(std::uint32_t contents) {
  constexpr std::uint32_t kWindow = 0x2;
  constexpr std::uint32_t kLadder = 0x20000000;
  constexpr std::uint32_t kOnlyLooks = 0x8000000 | 0x10000000;  // detail, and translucent
  constexpr std::uint32_t kCurrents = 0xFC0000;
  if ((contents & kLadder) != 0) return Matter::kLadder;
  if ((contents & ~(kOnlyLooks | kCurrents)) == 0) return std::nullopt;
  return (contents & kWindow) != 0 ? Matter::kSolid : matterOfContents(contents);
}

class MapReader {
 public:
  MapReader(std::string_view text, const MeshFile& file)
      : file_(file),
        words_(text, file.source),
        textures_(file),
        // Quake 3's compiler ignores the contents of a face, whose bits have other meanings there.
        isQuake3_(text.find(" common/") != std::string_view::npos || text.find("patchDef") != std::string_view::npos ||
                  text.find("brushDef") != std::string_view::npos) {}

  Scene read() && {
    if (words_.peek() != '{' && words_.peek() != 0) {
      words_.fail(words_.take() == "Version" ? "a Doom 3 map is not read; save it in a Quake format"
                                             : "not a Quake map: it does not begin with an entity in braces");
    }
    std::vector<Entity> entities;
    while (words_.peek() != 0) entities.push_back(readEntity());
    return sceneOf(std::move(entities), file_, std::move(warnings_));
  }

 private:
  Entity readEntity() {
    words_.expect('{');
    Entity entity{.place = words_.place()};
    while (!words_.takes('}')) {
      if (words_.takes('{')) {
        readPiece(entity);
      } else {
        if (words_.peek() != '"' && words_.peek() != 0) words_.expect('"');
        const std::string key(words_.take());
        entity.keys[key] = words_.take();
      }
    }
    return entity;
  }

  void readPiece(Entity& entity) {
    const std::string place = words_.place();
    const std::string line = std::to_string(words_.line());
    const std::string form(words_.peek() == '(' || words_.peek() == '}' ? "" : words_.take());
    const bool isPatch = form == "patchDef2" || form == "patchDef3";
    if (!form.empty() && !isPatch && form != "brushDef") {
      words_.fail(inQuotes(form) + " is not read; save the map in a Quake format");
    }
    if (!form.empty()) words_.expect('{');
    Piece piece{.name = (isPatch ? "patch at line " : "brush at line ") + line};
    const auto fault = isPatch ? readPatch(piece) : readBrush(!form.empty(), piece);
    if (!form.empty()) words_.expect('}');
    if (fault) warnings_.push_back(place + ": a " + (isPatch ? "patch" : "brush") + " is skipped: " + *fault);
    triangles_ += piece.triangles.size();
    if (triangles_ > kMostTriangles) {
      words_.fail("the level has more than " + std::to_string(kMostTriangles) + " triangles");
    }
    if (!fault) entity.pieces.push_back(std::move(piece));
  }

  /// Passes over any further numbers before the bracket closes.
  Vec3 readPoint() {
    words_.expect('(');
    const Vec3 point{words_.takeNumber(), words_.takeNumber(), words_.takeNumber()};
    while (!words_.takes(')')) words_.take();
    return point;
  }

  std::optional<std::string> readBrush(bool primitive, Piece& piece) {
    std::vector<Side> sides;
    piece.matter = Matter::kUnseen;
    while (!words_.takes('}')) {
      if (sides.size() == kMostSides) words_.fail("a brush has more than " + std::to_string(kMostSides) + " faces");
      const std::array points{readPoint(), readPoint(), readPoint()};
      if (primitive) {
        words_.expect('(');
        while (!words_.takes(')')) readPoint();  // of its texture
      }
      const Vec3 normal = normalized(cross(points[0] - points[1], points[2] - points[1]));
      sides.push_back({normal, dot(normal, points[1]), words_.takeName()});
      const Matter byTexture = textures_.matterOf(sides.back().texture);
      const std::uint32_t contents = readContents();
      piece.matter = std::max(piece.matter, isQuake3_ ? byTexture : matterInQuake2(contents).value_or(byTexture));
    }
    return shapeBrush(sides, piece);
  }

  /// What follows a texture's name: five numbers, or two lists in brackets and three numbers, to place it; and then
  /// perhaps its contents, flags and value.
  std::uint32_t readContents() {
    std::size_t placing = 5;
    while (words_.takes('[')) {
      while (!words_.takes(']')) words_.take();
      placing = 3;
    }
    double contents = 0;
    for (std::size_t i = 0; words_.peek() != '(' && words_.peek() != '}'; ++i) {
      const std::string_view word = words_.take();
      if (i == placing) contents = parseNumber(word).value_or(0);
    }
    return contents >= 0 && contents <= 0xFFFFFFFFU ? static_cast<std::uint32_t>(contents) : 0;
  }

  std::optional<std::string> readPatch(Piece& piece) {
    piece.texture = words_.takeName();
    piece.matter = textures_.matterOf(piece.texture) == Matter::kSolid ? Matter::kSolid : Matter::kEmpty;
    const Vec3 size = readPoint();
    if (std::max(size.x, size.y) > kMostControlPoints) {
      words_.fail("a patch has more than " + std::to_string(kMostControlPoints) + " control points each way");
    }
    std::vector<Vec3> points;
    words_.expect('(');
    while (words_.takes('(')) {
      while (!words_.takes(')')) points.push_back(readPoint());
    }
    words_.expect(')');
    while (!words_.takes('}')) words_.take();
    if (size.x < 1 || size.y < 1 || size.x * size.y != static_cast<double>(points.size())) {
      return "it has another number of control points than it states";
    }
    return shapePatch(points, static_cast<std::size_t>(size.y), piece);
  }

  const MeshFile& file_;
  Words words_;
  Textures textures_;
  bool isQuake3_;
  std::size_t triangles_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace navbake::quake

namespace navbake {

Scene readQuakeMap(MeshFile file) {
  const std::string text = decodeText(std::move(file.bytes));
  return quake::MapReader(text, file).read();
}

}  // namespace navbake
