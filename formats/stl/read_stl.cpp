#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/assimp/model.h"
#include "formats/file/little_endian.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

constexpr std::size_t kStlHeader = 84;  // bytes, the last four of which count the faces
constexpr std::size_t kStlFace = 50;

/// The size of a binary file less any padding, or nothing if the header does not fit the file. Its first 80 bytes tell
/// nothing, since they may begin as text does.
std::optional<std::size_t> binarySizeOf(std::string_view bytes) {
  if (bytes.size() < kStlHeader) return std::nullopt;
  const std::size_t size = kStlHeader + kStlFace * littleEndianAt<std::uint32_t>(bytes, kStlHeader - 4);
  if (size > bytes.size()) return std::nullopt;
  const std::string_view rest = bytes.substr(size);
  const bool blank = rest.empty() || rest.find_first_not_of(rest[0]) == std::string_view::npos;
  if (!blank && rest.size() % kStlFace == 0) return std::nullopt;  // they are faces that it does not count
  // Text that is large enough has a count too.
  return rest.empty() || bytes.substr(0, 1024).find('\0') != std::string_view::npos ? std::optional(size)
                                                                                    : std::nullopt;
}

/// Assimp knows only keywords in small letters, and reads a part of a file without a word.
std::string plainStlText(std::string_view text, const std::string& source) {
  std::string plain;
  plain.reserve(text.size() + 1);
  bool ended = false;
  for (text = text.substr(0, text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    const std::string_view line = trimmed(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
    if (line.empty()) continue;
    std::string lower = lowerCase(line);
    if (lower.starts_with("solid")) lower.replace(5, std::string::npos, line.substr(5));  // the object's name
    ended = lower.starts_with("endsolid");
    plain.append(lower) += '\n';
  }
  if (!ended) {
    throw InputError(source + ": the file is cut short, or not STL: it neither ends with 'endsolid' nor has the size " +
                     "that a binary header would give");
  }
  return plain;
}

}  // namespace

Scene readStl(MeshFile file) {
  std::string bytes = std::move(file.bytes);
  if (const auto size = binarySizeOf(bytes)) {
    bytes.resize(*size);
  } else {
    bytes = plainStlText(decodeText(std::move(bytes)), file.source);
  }
  Scene scene = file.emptyScene();
  scene.sectors.push_back(placeModel(loadModel(bytes, ".stl", file.source), scene.frame, file.source));
  return scene;
}

}  // namespace navbake
