#include "bake/cli/output_guard.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"
#include "formats/scene/import_scene.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

/// A device or a pipe has none.
bool hasContents(const fs::path& file) {
  std::error_code error;
  const bool ownStream = file.parent_path() == "/dev" || file.parent_path() == "/dev/fd";  // even if sent on to a file
  return !ownStream && fs::is_regular_file(file, error) && fs::file_size(file, error) > 0;
}

/// A makefile has recipes or variables, and names a prerequisite on the line of its target.
bool isDepfile(std::string_view text) {
  const std::string_view first = trimmed(text.substr(0, text.find('\n')));
  return (first.ends_with(": \\") || (first.ends_with(':') && first == trimmed(text))) &&
         text.find_first_of("\t=") == std::string_view::npos;
}

bool isOfKind(const fs::path& file, const OutputKind& kind) {
  constexpr std::size_t kStart = 4096;
  if (kind == kDepfileFile) return isDepfile(readStartOf(file, 16 * kStart));
  // A level has the same start, and its JSON may be long.
  if (kind == kGlbFile) return readFile(file).find(R"("generator":"navbake"})") != std::string::npos;
  std::string text = decodeText(readStartOf(file, kStart));
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  const auto [name, start, mark] = kind;
  if (start.starts_with('<') && text.starts_with("<?")) {
    const std::size_t end = text.find("?>");
    text.erase(0, end == std::string::npos ? end : end + 2);
  }
  return start.starts_with(text) || (text.starts_with(start) && text.find(mark) != std::string::npos);
}

[[noreturn]] void refuseToReplace(const fs::path& output, std::string_view kind, std::string_view cure = "") {
  throw InputError(output.string() + ": is there already, and is no " + std::string(kind) +
                   "; choose another name, or remove it" + std::string(cure));
}

}  // namespace

void requireReplaceable(const fs::path& output, const OutputKind& kind) {
  if (!hasContents(output) || isOfKind(output, kind)) return;
  refuseToReplace(output, kind.name, kind == kGraphFile ? "; to bake into a map, use --into" : "");
}

void requireReplaceableByCopy(const fs::path& output, const fs::path& map, bool withGraphs) {
  if (!hasContents(output) || isSameFile(output, map) || isOfKind(output, kGraphFile)) return;
  const XmlMap original = openMap(map);
  try {
    const XmlMap old = openMap(output);
    if (old.rootName() == original.rootName() && (!withGraphs || old.hasSections())) return;
  } catch (const InputError&) {
    refuseToReplace(output, "map");
  }
  if (readFile(output) != readFile(map)) refuseToReplace(output, "earlier copy of " + map.string());
}

void requireNotInput(const fs::path& output, const fs::path& input, const fs::path& map) {
  if (isSameFile(output, input) && !isSameFile(output, map)) {
    throw InputError(
        output.string() +
        ": is an input, and would be overwritten; choose another output, or to bake into an XML file use --into");
  }
}

std::filesystem::path placeOfOutput(const std::filesystem::path& output) {
  std::error_code error;
  const std::filesystem::path place =
      std::filesystem::weakly_canonical(std::filesystem::absolute(output, error), error);
  return error ? output : place;
}

void requireFittingName(const fs::path& output, const fs::path& map) {
  const std::string extension = lowerCase(output.extension().string());
  if (isSameFile(output, map)) return;
  if ((isMeshFile(output) || extension == ".bin") && extension != lowerCase(map.extension().string())) {
    throw InputError(output.string() + ": is named like part of a level, but the graph is XML; choose another output");
  }
  const bool zipped = !map.empty() && isZip(readStartOf(map, 4));
  if (extension == (zipped ? ".xml" : ".zip")) {
    throw InputError(output.string() + (zipped ? ": would be a zip, as the map is" : ": would be XML, and no zip") +
                     "; choose another name");
  }
}

}  // namespace navbake
