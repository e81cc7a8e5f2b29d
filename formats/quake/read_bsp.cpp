// Quake 3's compiled maps. Only the brushes and the patches collide; the triangles that are drawn do not.

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/little_endian.h"
#include "formats/quake/entity.h"
#include "formats/quake/words.h"

namespace navbake::quake {
namespace {

struct Lump {
  std::size_t number;
  std::size_t recordSize;  // bytes
  const char* name;
};

constexpr Lump kEntities{0, 1, "entities"};
constexpr Lump kShaders{1, 72, "shaders"};      // a name of 64 bytes, surface flags, contents
constexpr Lump kPlanes{2, 16, "planes"};        // normal, distance
constexpr Lump kModels{7, 40, "models"};        // bounds, first surface and count, first brush and count
constexpr Lump kBrushes{8, 12, "brushes"};      // first side and count, shader
constexpr Lump kSides{9, 8, "brush sides"};     // plane, shader
constexpr Lump kVertices{10, 44, "vertices"};   // position, and its looks
constexpr Lump kSurfaces{13, 104, "surfaces"};  // shader, fog, type, first vertex, and last its width and height
constexpr std::size_t kLumps = 17;

/// The field with this number, where all are of four bytes.
std::size_t wholeIn(std::string_view record, std::size_t field) {
  return littleEndianAt<std::uint32_t>(record, 4 * field);
}
double realIn(std::string_view record, std::size_t field) { return littleEndianAt<float>(record, 4 * field); }
Vec3 pointIn(std::string_view record) { return {realIn(record, 0), realIn(record, 1), realIn(record, 2)}; }

/// What a file is that is not ours, or nothing.
std::string foreignKindOf(std::string_view bytes) {
  if (bytes.size() < 8) return "too short for a map";
  const std::size_t version = wholeIn(bytes, 1);
  if (bytes.starts_with("IBSP") && (version == 46 || version == 47)) return {};
  if (bytes.starts_with("IBSP")) {
    return version == 38 ? "a map of Quake 2" : "a map of IBSP version " + std::to_string(version);
  }
  if (bytes.starts_with("VBSP")) return "a map of the Source engine (VBSP)";
  if (bytes.starts_with("RBSP") || bytes.starts_with("FBSP")) return "a map of Raven's engine or of Qfusion";
  if (wholeIn(bytes, 0) == 29 || bytes.starts_with("BSP2") || bytes.starts_with("2PSB")) return "a map of Quake 1";
  return wholeIn(bytes, 0) == 30 ? "a map of Half-Life" : "no known kind of map";
}

class BspReader {
 public:
  explicit BspReader(const MeshFile& file) : file_(file), bytes_(file.bytes) {}

  Scene read() && {
    if (const std::string kind = foreignKindOf(bytes_); !kind.empty()) {
      fail("it is " + kind + ", and only Quake 3's IBSP 46 is read; bake its .map, or export it as OBJ");
    }
    for (std::size_t i = 0; i < kLumps; ++i) {
      if (bytes_.size() < 8 + 8 * kLumps || wholeIn(bytes_, 2 + 2 * i) + wholeIn(bytes_, 3 + 2 * i) > bytes_.size()) {
        fail("the Quake 3 map is cut short or damaged: its part " + std::to_string(i) + " runs past the end");
      }
    }
    std::vector<Entity> entities;
    for (Words words(bytesOf(kEntities), file_.source + ", entities"); words.takes('{') || words.peek() != 0;) {
      Entity& entity = entities.emplace_back(Entity{.place = words.place()});
      while (!words.takes('}')) {
        const std::string key(words.take());
        entity.keys[key] = words.take();
      }
      const std::string model = entity.text("model");
      const double number = model.starts_with('*') ? parseNumber(model.substr(1)).value_or(0) : 0;
      if (entities.size() == 1) addModel(0, {}, entity);
      if (number >= 1) {
        addModel(static_cast<std::size_t>(std::min(number, 1e9)), entity.vector("origin").value_or(Vec3{}), entity);
      }
      // The compiler has made brushes of the models that are solid.
      if (meaningIn(file_.brushes.entities, entity.text("classname")) == "model") entity.keys.erase("spawnflags");
    }
    return sceneOf(std::move(entities), file_, std::move(warnings_));
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(file_.source + ": " + cause); }

  [[nodiscard]] std::string_view bytesOf(const Lump& lump) const {
    return bytes_.substr(wholeIn(bytes_, 2 + 2 * lump.number), wholeIn(bytes_, 3 + 2 * lump.number));
  }

  std::string_view recordOf(const Lump& lump, std::size_t index) {
    // A sound map uses few records twice. This keeps a small file from asking for endless work.
    if (++records_ > bytes_.size()) fail("the map is damaged: it uses the same parts again and again");
    const std::string_view all = bytesOf(lump);
    if (index >= all.size() / lump.recordSize) {
      fail("the map is damaged: it uses number " + std::to_string(index) + " of its " + lump.name +
           ", which is not there");
    }
    return all.substr(index * lump.recordSize, lump.recordSize);
  }

  std::string_view textureOf(std::size_t shader) {
    constexpr std::string_view kFolder = "textures/";
    std::string_view name = recordOf(kShaders, shader).substr(0, 64);
    name = name.substr(0, name.find('\0'));
    return name.starts_with(kFolder) ? name.substr(kFolder.size()) : name;
  }

  Matter matterOf(std::size_t shader) {
    constexpr std::size_t kLadder = 0x8;
    const std::string_view record = recordOf(kShaders, shader);
    return (wholeIn(record, 16) & kLadder) != 0 ? Matter::kLadder
                                                : matterOfContents(static_cast<std::uint32_t>(wholeIn(record, 17)));
  }

  void addModel(std::size_t number, Vec3 origin, Entity& entity) {
    const std::string_view model = recordOf(kModels, number);
    const auto add = [&](Piece& piece, const std::optional<std::string>& fault) {
      if (fault) warnings_.push_back(file_.source + ": " + piece.name + " is skipped: " + *fault);
      for (Triangle& triangle : piece.triangles) {
        triangle = {triangle.a + origin, triangle.b + origin, triangle.c + origin};
      }
      triangles_ += piece.triangles.size();
      if (triangles_ > kMostTriangles) fail("the level has more than " + std::to_string(kMostTriangles) + " triangles");
      if (!piece.triangles.empty()) entity.pieces.push_back(std::move(piece));
    };
    for (std::size_t i = wholeIn(model, 8), end = i + wholeIn(model, 9); i < end; ++i) {
      const std::string_view brush = recordOf(kBrushes, i);
      Piece piece{matterOf(wholeIn(brush, 2)), "brush " + std::to_string(i)};
      if (number > 0 || piece.matter != Matter::kEmpty) add(piece, shapeBrush(sidesOf(brush), piece));
    }
    constexpr std::size_t kPatch = 2;
    for (std::size_t i = wholeIn(model, 6), end = i + wholeIn(model, 7); i < end; ++i) {
      const std::string_view surface = recordOf(kSurfaces, i);
      if (wholeIn(surface, 2) != kPatch || matterOf(wholeIn(surface, 0)) != Matter::kSolid) continue;
      Piece piece{Matter::kSolid, "patch " + std::to_string(i), std::string(textureOf(wholeIn(surface, 0)))};
      add(piece, shapePatch(controlPointsOf(surface), wholeIn(surface, 25), piece));
    }
  }

  std::vector<Side> sidesOf(std::string_view brush) {
    if (wholeIn(brush, 1) > kMostSides) fail("a brush has more than " + std::to_string(kMostSides) + " sides");
    std::vector<Side> sides;
    for (std::size_t i = 0; i < wholeIn(brush, 1); ++i) {
      const std::string_view side = recordOf(kSides, wholeIn(brush, 0) + i);
      const std::string_view plane = recordOf(kPlanes, wholeIn(side, 0));
      const double size = length(pointIn(plane));
      sides.push_back({pointIn(plane) * (1 / size), realIn(plane, 3) / size, textureOf(wholeIn(side, 1))});
    }
    return sides;
  }

  /// Column by column, as a .map has them.
  std::vector<Vec3> controlPointsOf(std::string_view surface) {
    const std::size_t width = wholeIn(surface, 24);
    const std::size_t height = wholeIn(surface, 25);
    if (std::max(width, height) > kMostControlPoints) {
      fail("a patch has more than " + std::to_string(kMostControlPoints) + " control points each way");
    }
    std::vector<Vec3> points;
    points.reserve(width * height);
    for (std::size_t i = 0; i < width * height; ++i) {
      points.push_back(pointIn(recordOf(kVertices, wholeIn(surface, 3) + i % height * width + i / height)));
    }
    return points;
  }

  const MeshFile& file_;
  std::string_view bytes_;
  std::size_t records_ = 0;
  std::size_t triangles_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace navbake::quake

namespace navbake {

// NOLINTNEXTLINE(performance-unnecessary-value-param): other readers free the bytes early
Scene readQuakeBsp(MeshFile file) { return quake::BspReader(file).read(); }

}  // namespace navbake
