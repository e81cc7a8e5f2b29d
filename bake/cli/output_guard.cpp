#include "bake/cli/output_guard.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/container.h"
#include "formats/file/read_file.h"
#include "formats/scene/import_scene.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

}  // namespace

void requireNotInput(const fs::path& output, const fs::path& input, const fs::path& map) {
  if (isSameFile(output, input) && !isSameFile(output, map)) {
    throw InputError(
        output.string() +
        ": is an input, and would be overwritten; choose another output, or to bake into an XML file use --into");
  }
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
