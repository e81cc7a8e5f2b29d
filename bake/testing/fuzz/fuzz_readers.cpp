// libFuzzer's entry point. The variable NAVBAKE_READER names the reader, and scripts/fuzz runs each in turn. A reader
// may refuse its input with an InputError, and must do nothing worse.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "bake/cli/config/config_file.h"
#include "bake/cli/config/scenario_file.h"
#include "bake/cli/queries.h"
#include "bake/core/error.h"
#include "bake/core/unicode.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/load.h"
#include "bake/runtime/planner.h"
#include "bake/testing/unchecked_pack.h"
#include "formats/crystal/read_world.h"
#include "formats/file/container.h"
#include "formats/graph/pack.h"
#include "formats/graph/pack_header.h"
#include "formats/graph/read_graph.h"
#include "formats/map/xml_map.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

/// Form feeds part the world from the file that every library names, and that from the one that every buffer names.
void fuzzWorld(const std::string& bytes) {
  const std::size_t first = std::min(bytes.find('\f'), bytes.size());
  const std::size_t second = std::min(bytes.find('\f', first + 1), bytes.size());
  const auto find = [=](const std::string& name) -> std::optional<crystal::File> {
    if (second == bytes.size()) return std::nullopt;
    return crystal::File{
        name, name.ends_with("lib") ? bytes.substr(first + 1, second - first - 1) : bytes.substr(second + 1)};
  };
  crystal::readWorlds({{{"world", bytes.substr(0, first)}, find}}, {});
}

/// A file that it refers to has its own bytes.
template <MeshReader* Read>
void fuzzMesh(const std::string& bytes) {
  Read({"mesh", bytes, [&](const std::string&) { return bytes; }});
}

void fuzzZip(const std::string& bytes) {
  const ZipArchive archive(bytes, "zip");
  for (const auto& file : archive.files()) static_cast<void>(archive.read(file.first));
  static_cast<void>(archive.with(worldIn(archive, "zip"), "<world/>"));
}

void fuzzConfig(const std::string& bytes) {
  static const int kFile = ::memfd_create("config", 0);
  if (::ftruncate(kFile, 0) != 0 || ::pwrite(kFile, bytes.data(), bytes.size(), 0) < 0) std::abort();
  static const std::vector<Option> kKnown = allOptions({});
  Options options;
  readConfig("/proc/self/fd/" + std::to_string(kFile), kKnown, options, UnknownTables::kSkip);
}

/// Baking and then stripping must give a map back as it was, unless navbake had written in it before.
void fuzzMap(const std::string& bytes) {
  const XmlMap map(bytes, "map");
  std::vector<Graph> graphs(1);
  graphs[0].sector = "hall";
  graphs[0].method = "polygon";
  graphs[0].nodes.resize(1);
  for (const Embedding form : {Embedding::kGraph, Embedding::kMeta, Embedding::kCel}) {
    std::string baked;
    map.writeWith(graphs, [&](std::string_view part) { baked += part; }, form);
    std::string stripped;
    try {
      static_cast<void>(XmlMap(baked, "baked")
                            .writeWithout([](const SectionPlace&) { return true; },
                                          [&](std::string_view part) { stripped += part; }));
    } catch (const InputError&) {
      std::abort();
    }
    if (stripped != bytes && decodeText(bytes).find("navbake") == std::string::npos) std::abort();
  }
}

void fuzzGraph(const std::string& bytes) {
  const std::vector<Graph> graphs = parseGraphs(bytes, "graph");
  writeGraphDocument(graphs, [](std::string_view) {});
  for (const auto level : levelsOf(graphs)) {
    if (!faultIn(level)) joinedGraph(level);
  }
  const auto graph = loadGraphFromMemory(bytes);
  if (!graph) return;
  if (parseGraphs(packGraphs(graphs), "pack") != graphs) std::abort();
  Planner planner(*graph);
  SeededRandom random(1);
  for (const Search search : {Search::kShortest, Search::kAStar}) {
    const auto end = [&] { return PathEnd{graph->randomLocation(random).value_or(Location{}).position, {}}; };
    planner.find({end(), end(), Actor(random.between(0, 0.8)), search, true, true, search == Search::kAStar});
  }
}

/// The bytes are the body, since no change to a whole pack would get past its checksum.
void fuzzPack(const std::string& bytes) { fuzzGraph(withPackHeader(bytes)); }

}  // namespace
}  // namespace navbake

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {  // NOLINT(readability-identifier-naming)
  using Reader = void (*)(const std::string&);
  static const std::map<std::string, Reader> kReaders{
      {"world", navbake::fuzzWorld},
      {"zip", navbake::fuzzZip},
      {"config", navbake::fuzzConfig},
      {"map", navbake::fuzzMap},
      {"graph", navbake::fuzzGraph},
      {"scenario", [](const std::string& bytes) { navbake::parseScenario(bytes, "scenario"); }},
      {"pack", navbake::fuzzPack},
      {"tiles", [](const std::string& bytes) { navbake::testing::playUncheckedPack(navbake::withPackHeader(bytes)); }},
      {"obj", navbake::fuzzMesh<navbake::readObj>},
      {"gltf", navbake::fuzzMesh<navbake::readGltf>},
      {"fbx", navbake::fuzzMesh<navbake::readFbx>},
      {"collada", navbake::fuzzMesh<navbake::readCollada>},
      {"ply", navbake::fuzzMesh<navbake::readPly>},
      {"stl", navbake::fuzzMesh<navbake::readStl>},
      {"quake-map", navbake::fuzzMesh<navbake::readQuakeMap>},
      {"quake-bsp", navbake::fuzzMesh<navbake::readQuakeBsp>},
      {"queries", [](const std::string& bytes) { navbake::parseQueries(bytes, "queries"); }}};
  const char* name = std::getenv("NAVBAKE_READER");
  try {
    kReaders.at(name != nullptr ? name : "world")({data, size});
  } catch (const navbake::InputError&) {
    return 0;
  }
  return 0;
}
