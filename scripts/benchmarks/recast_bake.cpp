// The peer of scripts/bench: builds Recast's polygon and detail meshes for a Y-up OBJ, and writes the polygons as OBJ.
#include <recastnavigation/Recast.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <future>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct Options {
  std::string level;
  std::string output;
  float radius = 0.4F;
  float height = 1.8F;
  float step = 0.4F;
  float slope = 45;
  int tile = 0;
  int threads = 1;
};

/// Three numbers to a vertex and to a triangle, as Recast takes them.
struct Level {
  std::vector<float> vertices;
  std::vector<int> triangles;

  [[nodiscard]] int vertexCount() const { return static_cast<int>(vertices.size() / 3); }
};

/// Takes a word off the front of `line` and reads the number that it starts with.
template <typename Number>
bool takeNumber(std::string_view& line, Number& number) {
  const auto blank = [](char c) { return c == ' ' || c == '\t'; };
  const char* const begin = line.data();
  const char* const end = begin + line.size();
  const auto [rest, error] = std::from_chars(std::find_if_not(begin, end, blank), end, number);
  line = {std::find_if(rest, end, blank), end};
  return error == std::errc();
}

bool readVertex(std::string_view line, Level& level) {
  for (int axis = 0; axis < 3; ++axis) {
    float& value = level.vertices.emplace_back();
    if (!takeNumber(line, value) || !std::isfinite(value)) return false;
  }
  return true;
}

bool readFace(std::string_view line, Level& level) {
  int first = 0;
  int previous = 0;
  int corners = 0;
  for (int index = 0; takeNumber(line, index); ++corners) {
    index += index < 0 ? level.vertexCount() : -1;
    if (index < 0 || index >= level.vertexCount()) return false;
    if (corners == 0) first = index;
    if (corners >= 2) level.triangles.insert(level.triangles.end(), {first, previous, index});
    previous = index;
  }
  return true;
}

Level readLevel(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  Level level;
  std::string text;
  for (std::size_t number = 1; std::getline(file, text); ++number) {
    const std::string_view line = text;
    if (line.size() < 2 || (line[1] != ' ' && line[1] != '\t')) continue;
    if ((line[0] == 'v' && !readVertex(line.substr(2), level)) ||
        (line[0] == 'f' && !readFace(line.substr(2), level))) {
      throw std::runtime_error(path + ":" + std::to_string(number) + ": bad vertex or face");
    }
  }
  if (level.triangles.empty()) throw std::runtime_error(path + " has no triangles");
  return level;
}

/// For the whole level. What the agent does not settle is as in Recast's demo.
rcConfig configFor(const Options& options, const Level& level) {
  // In cells; keeps a whole number from being rounded the wrong way.
  constexpr float kSlack = 1e-3F;
  rcConfig config{};
  config.walkableRadius = 3;
  config.cs = options.radius / 3;
  config.ch = config.cs / 2;
  config.walkableSlopeAngle = options.slope;
  config.walkableHeight = static_cast<int>(std::ceil(options.height / config.ch - kSlack));
  config.walkableClimb = static_cast<int>(std::floor(options.step / config.ch + kSlack));
  config.maxEdgeLen = static_cast<int>(12 / config.cs);
  config.maxSimplificationError = 1.3F;
  config.minRegionArea = 8 * 8;
  config.mergeRegionArea = 20 * 20;
  config.maxVertsPerPoly = 6;
  config.detailSampleDist = 6 * config.cs;
  config.detailSampleMaxError = config.ch;
  config.tileSize = options.tile;
  config.borderSize = options.tile > 0 ? config.walkableRadius + 3 : 0;
  rcCalcBounds(level.vertices.data(), level.vertexCount(), config.bmin, config.bmax);
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return config;
}

struct Tile {
  rcConfig config{};
  std::vector<int> triangles;
};

/// Each tile gets the triangles whose bounds reach it or its border.
std::vector<Tile> cutIntoTiles(const rcConfig& whole, const Level& level) {
  const int size = whole.tileSize;
  const int columns = std::max(1, (whole.width + size - 1) / size);
  const int rows = std::max(1, (whole.height + size - 1) / size);
  const float side = static_cast<float>(size) * whole.cs;
  const float border = static_cast<float>(whole.borderSize) * whole.cs;
  std::vector<Tile> tiles;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      rcConfig config = whole;
      // The last tiles stop at the level's edge, so that no time goes on empty cells.
      config.width = std::min(size, whole.width - column * size) + 2 * whole.borderSize;
      config.height = std::min(size, whole.height - row * size) + 2 * whole.borderSize;
      config.bmin[0] += static_cast<float>(column) * side - border;
      config.bmin[2] += static_cast<float>(row) * side - border;
      config.bmax[0] = config.bmin[0] + static_cast<float>(config.width) * whole.cs;
      config.bmax[2] = config.bmin[2] + static_cast<float>(config.height) * whole.cs;
      tiles.push_back({config, {}});
    }
  }
  for (std::size_t first = 0; first < level.triangles.size(); first += 3) {
    const auto corners = std::span(level.triangles).subspan(first, 3);
    const auto tilesAlong = [&](std::size_t axis, int count) {
      const auto at = [&](int vertex) { return level.vertices[3 * static_cast<std::size_t>(vertex) + axis]; };
      const auto tileAt = [&](float value) {
        return std::clamp(static_cast<int>((value - whole.bmin[axis]) / side), 0, count - 1);
      };
      const auto [low, high] = std::minmax({at(corners[0]), at(corners[1]), at(corners[2])});
      return std::pair(tileAt(low - border), tileAt(high + border));
    };
    const auto [firstColumn, lastColumn] = tilesAlong(0, columns);
    const auto [firstRow, lastRow] = tilesAlong(2, rows);
    for (int row = firstRow; row <= lastRow; ++row) {
      for (int index = row * columns + firstColumn; index <= row * columns + lastColumn; ++index) {
        std::vector<int>& bin = tiles[static_cast<std::size_t>(index)].triangles;
        bin.insert(bin.end(), corners.begin(), corners.end());
      }
    }
  }
  return tiles;
}

template <typename Data>
using Owned = std::unique_ptr<Data, void (*)(Data*)>;

void require(bool succeeded, const char* stage) {
  if (succeeded) return;
  throw std::runtime_error(std::string("Recast failed to build the ") + stage + "; try a smaller --tile");
}

Owned<rcCompactHeightfield> findWalkable(rcContext& context, const Level& level, const Tile& tile) {
  const rcConfig& c = tile.config;
  const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  require(rcCreateHeightfield(&context, *solid, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch), "heightfield");
  std::vector<unsigned char> areas(tile.triangles.size() / 3);
  const int count = static_cast<int>(areas.size());
  rcMarkWalkableTriangles(&context, c.walkableSlopeAngle, level.vertices.data(), level.vertexCount(),
                          tile.triangles.data(), count, areas.data());
  require(rcRasterizeTriangles(&context, level.vertices.data(), level.vertexCount(), tile.triangles.data(),
                               areas.data(), count, *solid, c.walkableClimb),
          "spans");
  rcFilterLowHangingWalkableObstacles(&context, c.walkableClimb, *solid);
  rcFilterLedgeSpans(&context, c.walkableHeight, c.walkableClimb, *solid);
  rcFilterWalkableLowHeightSpans(&context, c.walkableHeight, *solid);
  Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require(rcBuildCompactHeightfield(&context, c.walkableHeight, c.walkableClimb, *solid, *open), "compact heightfield");
  return open;
}

/// Indices count back from the last vertex, so that the texts of tiles can simply be joined.
std::string objText(const rcPolyMesh& mesh) {
  std::string text;
  const auto append = [&](auto number) {
    std::array<char, 32> digits{' '};
    text.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr);
  };
  const unsigned short* cell = mesh.verts;
  for (int vertex = 0; vertex < mesh.nverts; ++vertex) {
    text += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      append(mesh.bmin[axis] + static_cast<float>(*cell++) * (axis == 1 ? mesh.ch : mesh.cs));
    }
    text += '\n';
  }
  for (std::ptrdiff_t polygon = 0; polygon < mesh.npolys; ++polygon) {
    // Each polygon's corners are followed by as many neighbours.
    const unsigned short* corners = mesh.polys + polygon * 2 * mesh.nvp;
    text += 'f';
    for (int i = 0; i < mesh.nvp && corners[i] != RC_MESH_NULL_IDX; ++i) append(corners[i] - mesh.nverts);
    text += '\n';
  }
  return text;
}

std::string buildTile(const Level& level, const Tile& tile) {
  if (tile.triangles.empty()) return {};
  const rcConfig& c = tile.config;
  rcContext context(false);
  const auto open = findWalkable(context, level, tile);
  require(rcErodeWalkableArea(&context, c.walkableRadius, *open), "eroded area");
  require(rcBuildDistanceField(&context, *open), "distance field");
  require(rcBuildRegions(&context, *open, c.borderSize, c.minRegionArea, c.mergeRegionArea), "regions");
  const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  require(rcBuildContours(&context, *open, c.maxSimplificationError, c.maxEdgeLen, *contours), "contours");
  if (contours->nconts == 0) return {};
  const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  require(rcBuildPolyMesh(&context, *contours, c.maxVertsPerPoly, *mesh), "polygons");
  const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  require(rcBuildPolyMeshDetail(&context, *mesh, *open, c.detailSampleDist, c.detailSampleMaxError, *detail),
          "detail mesh");
  return objText(*mesh);
}

void bake(const Options& options) {
  Level level = readLevel(options.level);
  const rcConfig whole = configFor(options, level);
  std::vector<Tile> tiles;
  if (options.tile > 0) {
    tiles = cutIntoTiles(whole, level);
  } else {
    tiles.push_back({whole, std::move(level.triangles)});
  }

  std::vector<std::string> texts(tiles.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < tiles.size(); i = next++) texts[i] = buildTile(level, tiles[i]);
  };
  std::vector<std::future<void>> others(static_cast<std::size_t>(options.threads - 1));
  for (auto& other : others) other = std::async(std::launch::async, work);
  work();
  for (auto& other : others) other.get();

  std::ofstream file(options.output, std::ios::binary);
  for (const std::string& text : texts) file << text;
  if (!file.flush()) throw std::runtime_error("cannot write " + options.output);
}

}  // namespace

int main(int count, char** words) try {
  Options options;
  CLI::App app("Bakes a level with Recast, in cells of a third of the agent's radius.");
  app.option_defaults()->always_capture_default();
  app.add_option("LEVEL", options.level, "An OBJ file, Y up")->required();
  app.add_option("-o,--output", options.output, "OBJ file for the polygons")->required();
  app.add_option("--radius", options.radius, "In metres")->check(CLI::PositiveNumber);
  app.add_option("--height", options.height, "In metres")->check(CLI::PositiveNumber);
  app.add_option("--step", options.step, "In metres")->check(CLI::NonNegativeNumber);
  app.add_option("--slope", options.slope, "In degrees")->check(CLI::Range(0.0, 90.0));
  app.add_option("--tile", options.tile, "Side of a tile, in cells; 0 for one piece")->check(CLI::Range(0, 65535));
  app.add_option("--threads", options.threads, "Threads that build tiles")->check(CLI::Range(1, 1024));
  CLI11_PARSE(app, count, words);
  bake(options);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "recast_bake: %s\n", error.what());
  return 2;
}
