#include "formats/map/map_file.h"

#include "bake/core/error.h"
#include "bake/platform/read_file.h"
#include "formats/file/container.h"
#include "formats/graph/read_graph.h"

namespace navbake {

std::vector<Graph> readGraphsOfMap(const std::filesystem::path& path) {
  MapFile file(path);
  return parseGraphs(std::move(file.bytes), file.source);
}

XmlMap openMap(const std::filesystem::path& path) {
  MapFile file(path);
  return {std::move(file.bytes), file.source};
}

void rewriteMap(const std::filesystem::path& path, AtomicFile& output, std::ostream& notices,
                const std::function<void(const XmlMap&, const TextSink&)>& edit) {
  const std::filesystem::path onDisk = fileOfMap(path);
  const FolderLock lock(onDisk, [&] {
    notices << "Waiting for another program to release its lock on the folder of " << onDisk.string() << '\n'
            << std::flush;
  });
  const auto before = stampOf(onDisk);
  const MapFile file(onDisk);
  std::string packed;
  const TextSink sink = [&](std::string_view text) { file.archive ? void(packed += text) : output.write(text); };
  edit(XmlMap(file.bytes, file.source), sink);
  if (file.archive) output.write(file.archive->with(file.entry, packed));
  output.commit([&] {
    if (stampOf(onDisk) != before) {
      throw OutputError(onDisk.string() +
                        ": was changed by another program while it was being rewritten, so it is left as they saved "
                        "it; run this again");
    }
  });
}

}  // namespace navbake
