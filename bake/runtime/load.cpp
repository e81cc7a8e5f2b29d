// Loading from bytes. load_file.cpp has what needs files.
#include "bake/runtime/load.h"

#include "bake/core/bytes.h"
#include "bake/core/text.h"
#include "bake/runtime/store.h"
#include "bake/runtime/tiles/tile_bytes.h"
#include "formats/graph/pack.h"
#include "formats/graph/pack_header.h"

#ifndef NAVBAKE_PACKS_ONLY
#include "bake/core/error.h"
#include "formats/graph/read_graph.h"
#endif

namespace navbake {
namespace {

/// The first of some graphs or directories that fits the choice.
template <class Levels>
Result<std::size_t> firstChosen(const Levels& levels, const GraphChoice& choice) {
  std::vector<std::string> known;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto& level = levels[i];
    if ((choice.method.empty() || level.method == choice.method) &&
        (choice.agent.empty() || level.agent.name == choice.agent)) {
      return i;
    }
    std::string name = inQuotes(level.method).append(" for ").append(inQuotes(level.agent.name));
    if (known.empty() || known.back() != name) known.push_back(std::move(name));
  }
  return Failure{"has no graph of that method and agent; it has " + joined(known)};
}

Result<std::vector<Graph>> graphsIn(std::string_view bytes, const std::string& source) {
#ifndef NAVBAKE_PACKS_ONLY
  try {
    return parseGraphs(std::string(bytes), source);
  } catch (const InputError& error) {
    return Failure{error.what()};
  }
#else
  Result<std::vector<Graph>> graphs = unpackGraphs(bytes);
  return graphs ? std::move(graphs) : Failure{source + ": " + graphs.error()};
#endif
}

Result<NavGraph> loadSections(std::string_view bytes, const GraphChoice& choice, const std::string& source) {
  Result<std::vector<Graph>> graphs = graphsIn(bytes, source);
  if (!graphs) return Failure{graphs.error()};
  const Result<std::vector<Graph>> sectors = chooseGraphs(*std::move(graphs), choice);
  Result<NavGraph> graph = sectors ? NavGraph::of(*sectors) : Failure{sectors.error()};
  return graph ? std::move(graph) : Failure{source + ": " + graph.error()};
}

Result<std::unique_ptr<runtime::Store>> openStore(const ByteSource& pack, const GraphChoice& choice) {
  const Result<PackHeader> header = readPackHeader(pack.read(0, kPackStartSize), pack.size);
  if (!header) return Failure{header.error()};
  if (header->tilesAt == pack.size) return Failure{"the pack has no tiles; make it again with `bake pack`"};
  const std::string start = pack.read(header->tilesAt, runtime::kIndexHeaderSize);
  ByteReader reader(start);
  const auto size = reader.take<std::uint32_t>();
  const std::uint64_t end = header->tilesAt + runtime::kIndexHeaderSize + size;
  const std::string index = end <= pack.size ? pack.read(end - size, size) : std::string();
  if (end > pack.size || checksumOf(index) != reader.take<std::uint32_t>()) {
    return Failure{"the pack is damaged: its index has the wrong checksum"};
  }
  Result<std::vector<runtime::Directory>> directories = runtime::readIndex(index, end, pack.size);
  const Result<std::size_t> chosen = directories ? firstChosen(*directories, choice) : Failure{directories.error()};
  if (!chosen) return Failure{chosen.error()};
  auto store = std::make_unique<runtime::Store>(std::move((*directories)[*chosen]));
  store->source = pack.name;
  return store;
}

/// A piece at a time, so that a large pack is never in memory whole.
bool hasRightChecksum(const ByteSource& pack, const PackHeader& header) {
  constexpr std::size_t kPiece = std::size_t{1} << 18U;
  std::uint32_t checksum = 0;
  for (std::uint64_t at = kPackHeaderSize; at < pack.size; at += kPiece) {
    checksum = checksumOf(pack.read(at, kPiece), checksum);
  }
  return checksum == header.checksum;
}

}  // namespace

Result<NavGraph> openPack(ByteSource pack, const GraphChoice& choice) {
  Result<std::unique_ptr<runtime::Store>> store = openStore(pack, choice);
  if (!store) return Failure{pack.name + ": " + store.error()};
  (*store)->bytesOfTile = [read = std::move(pack.read)](const runtime::TileEntry& entry) {
    return read(entry.offset, entry.size);
  };
  return NavGraph(*std::move(store));
}

Result<NavGraph> loadGraph(const ByteSource& file, const GraphChoice& choice) {
  const Result<PackHeader> header = readPackHeader(file.read(0, kPackStartSize), file.size);
  if (!header || header->tilesAt == file.size) {
    return loadSections(file.read(0, static_cast<std::size_t>(file.size)), choice, file.name);
  }
  if (!hasRightChecksum(file, *header)) return Failure{(file.name + ": ").append(kWrongChecksum)};
  Result<std::unique_ptr<runtime::Store>> opened = openStore(file, choice);
  if (!opened) return Failure{file.name + ": " + opened.error()};
  const runtime::Store& store = **opened;
  (*opened)->reserveForAllTiles();
  NavGraph graph(*std::move(opened));
  for (TileId tile = 0; tile < store.entries.size(); ++tile) {
    const Result<bool> loaded = graph.loadTile(tile, file.read(store.entries[tile].offset, store.entries[tile].size));
    if (!loaded) return Failure{loaded.error()};
  }
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    if (!store.isWhole(edge)) return Failure{file.name + ": the pack is damaged: its tiles lack a node or an edge"};
  }
  return graph;
}

ByteSource sourceOf(std::string_view bytes, std::string name) {
  return {std::move(name), bytes.size(), [bytes](std::uint64_t offset, std::size_t size) {
            return offset < bytes.size() ? std::string(bytes.substr(static_cast<std::size_t>(offset), size))
                                         : std::string();
          }};
}

Result<NavGraph> loadGraphFromMemory(std::string_view bytes, const GraphChoice& choice, const std::string& source) {
  return loadGraph(sourceOf(bytes, source), choice);
}

Result<std::vector<Graph>> chooseGraphs(std::vector<Graph> graphs, const GraphChoice& choice) {
  const Result<std::size_t> first = firstChosen(graphs, choice);
  if (!first) return Failure{first.error()};
  std::erase_if(graphs, [method = graphs[*first].method, agent = graphs[*first].agent.name](const Graph& graph) {
    return graph.method != method || graph.agent.name != agent;
  });
  return graphs;
}

}  // namespace navbake
