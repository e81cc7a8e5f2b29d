#include "bake/surface/stored_tile.h"

#include <unordered_map>

#include "bake/core/digest.h"
#include "bake/surface/surface_fields.h"

namespace navbake {

NAVBAKE_FIELDS(CellSide, cell, corner);

StoredTile::StoredTile(const Tile& tile, const Sector& sector, const AgentProfile& agent) {
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  std::vector<std::array<Vec3, 3>> corners;
  corners.reserve(tile.items.size());
  ByteWriter inputs;
  inputs.put(tile.core, agent.radius, agent.height, agent.step, agent.slope, agent.widestGap());
  std::optional<std::tuple<std::uint32_t, bool, bool>> last;
  for (const std::uint32_t index : tile.items) {
    const auto& [a, b, c, object, place] = sector.triangles[index];
    corners.push_back({a, b, c});
    const std::uint32_t solid = sector.solids.of(index);
    const bool facesOut = solid < sector.solids.all.size() && sector.solids.all[solid].volume > 0;
    const std::tuple kind(object, facesOut, solid == kHollow);
    if (std::exchange(last, kind) == kind) continue;
    const auto [number, isNew] = numbers.try_emplace(object, static_cast<std::uint32_t>(objects_.size()));
    if (isNew) objects_.push_back(object);
    inputs.put(corners.size(), number->second, facesOut, solid == kHollow, sector.objects[object].tag,
               sector.objects[object].borrowed.has_value());
  }
  inputs.put(digestOf({reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof corners[0]}));
  key_ = digestOf(inputs.bytes);
}

std::optional<TileSurface> StoredTile::load(TileStore& store, const std::string& surroundings,
                                            const Collision& collision, const AgentProfile& agent) const {
  const std::optional<std::string> bytes = store.load(key_);
  if (!bytes) return std::nullopt;
  try {
    ByteReader in(*bytes);
    SolidQueries queries;
    const bool sameSurroundings = in.takeText() == surroundings;
    ByteReader near(in.takeText());
    if (!sameSurroundings) near.read(queries.inside, queries.crossable);
    in.read(queries.farInside);
    if (!queries.giveSameAnswers(agent, collision)) return std::nullopt;
    TileSurface surface;
    in.read(surface.cells, surface.pieces, surface.boundary, surface.onCuts);
    in.requireWhole();
    for (Piece& piece : surface.pieces) piece.object = objects_.at(piece.object);
    return surface;
  } catch (const std::logic_error&) {
    return std::nullopt;
  }
}

void StoredTile::save(TileStore& store, const std::string& surroundings, TileSurface& surface,
                      const SolidQueries& queries) const {
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  for (std::uint32_t i = 0; i < objects_.size(); ++i) numbers[objects_[i]] = i;
  for (Piece& piece : surface.pieces) piece.object = numbers.at(piece.object);
  const std::string bytes = bytesOf(surroundings, bytesOf(queries.inside, queries.crossable), queries.farInside,
                                    surface.cells, surface.pieces, surface.boundary, surface.onCuts);
  for (Piece& piece : surface.pieces) piece.object = objects_[piece.object];
  store.save(key_, bytes);
}

}  // namespace navbake
