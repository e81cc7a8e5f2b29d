#include "bake/surface/stored_tile.h"

#include "bake/core/digest.h"

namespace navbake {
namespace {

/// Values must have no padding, whose bytes are arbitrary.
class ByteWriter {
 public:
  template <class... Values>
  void put(const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }
  template <class Items, class PutItem>
  void putEach(const Items& items, PutItem putItem) {
    put(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) putItem(item);
  }
  void putShape(const Piece& piece) {
    putEach(piece.outline, [&](Vec2 corner) { put(corner); });
    put(piece.plane, piece.bounds, piece.footing);
  }

  std::string bytes;
};

/// Throws std::logic_error for bytes that no ByteWriter made.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class Value>
  Value take() {
    Value value{};
    if (rest_.copy(reinterpret_cast<char*>(&value), sizeof value) < sizeof value) throw std::length_error("cut short");
    rest_.remove_prefix(sizeof value);
    return value;
  }
  /// A number that is less than `limit`.
  std::uint32_t takeBelow(std::size_t limit) {
    const auto number = take<std::uint32_t>();
    if (number >= limit) throw std::out_of_range("too large");
    return number;
  }
  template <class Item, class TakeItem>
  std::vector<Item> takeEach(TakeItem takeItem) {
    const std::uint32_t count = takeBelow(rest_.size() + 1);
    std::vector<Item> items;
    items.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) items.push_back(takeItem(count));
    return items;
  }
  Piece takeShape() {
    Piece piece;
    for (auto corners = take<std::uint32_t>(); corners > 0; --corners) piece.outline.push_back(take<Vec2>());
    piece.plane = take<HeightPlane>();
    piece.bounds = take<Box3>();
    piece.footing = take<Footing>();
    return piece;
  }

 private:
  std::string_view rest_;
};

Soundings takeSoundings(ByteReader& in) {
  using Point = std::pair<Vec3, bool>;
  using Steep = std::pair<Piece, bool>;
  return {in.takeEach<Point>([&](std::size_t) { return Point{in.take<Vec3>(), in.take<char>() != 0}; }),
          in.takeEach<Steep>([&](std::size_t) { return Steep{in.takeShape(), in.take<char>() != 0}; })};
}

TileSurface takeSurface(ByteReader& in, const std::vector<std::uint32_t>& objects) {
  const auto takeCell = [&](std::size_t cells) {
    const auto takePassage = [&](std::size_t) {
      return Passage{in.takeBelow(cells), in.take<Vec2>(), in.take<Vec2>()};
    };
    return Cell{in.takeEach<Vec3>([&](std::size_t) { return in.take<Vec3>(); }), in.takeEach<Passage>(takePassage)};
  };
  const auto takePiece = [&](std::size_t) {
    Piece piece = in.takeShape();
    piece.object = objects[in.takeBelow(objects.size())];
    return piece;
  };
  const auto takeBorder = [&](std::size_t) { return Border{in.take<Vec3>(), in.take<Vec3>(), in.take<BorderKind>()}; };
  return {in.takeEach<Cell>(takeCell), in.takeEach<Piece>(takePiece), in.takeEach<Border>(takeBorder)};
}

}  // namespace

StoredTile::StoredTile(TileStore& store, const Tile& tile, const Sector& sector, const AgentProfile& agent)
    : store_(store), agent_(agent) {
  ByteWriter inputs;
  inputs.bytes.reserve(sizeof(Triangle) * (tile.triangles.size() + 1));
  inputs.put(tile.core, agent.radius, agent.height, agent.step, agent.slope);
  for (const std::uint32_t index : tile.triangles) {
    const auto& [a, b, c, object] = sector.triangles[index];
    const auto [number, isNew] = numbers_.try_emplace(object, static_cast<std::uint32_t>(objects_.size()));
    if (isNew) objects_.push_back(object);
    inputs.put(a, b, c, number->second, sector.objects[object].borrowed.has_value());
  }
  key_ = digestOf(inputs.bytes);
}

std::optional<TileSurface> StoredTile::load(const Collision& collision) const {
  const std::optional<std::string> bytes = store_.load(key_);
  if (!bytes) return std::nullopt;
  try {
    ByteReader in(*bytes);
    if (!takeSoundings(in).stillHold(agent_, collision)) return std::nullopt;
    return takeSurface(in, objects_);
  } catch (const std::logic_error&) {
    return std::nullopt;
  }
}

void StoredTile::save(const TileSurface& surface, const Soundings& soundings) const {
  ByteWriter out;
  out.putEach(soundings.inside, [&](const auto& point) { out.put(point.first, point.second); });
  out.putEach(soundings.crossable, [&](const auto& steep) {
    out.putShape(steep.first);
    out.put(steep.second);
  });
  out.putEach(surface.cells, [&](const Cell& cell) {
    out.putEach(cell.corners, [&](Vec3 corner) { out.put(corner); });
    out.putEach(cell.passages, [&](const Passage& passage) { out.put(passage.to, passage.right, passage.left); });
  });
  out.putEach(surface.pieces, [&](const Piece& piece) {
    out.putShape(piece);
    out.put(numbers_.at(piece.object));
  });
  out.putEach(surface.boundary, [&](const Border& border) { out.put(border.from, border.to, border.kind); });
  store_.save(key_, out.bytes);
}

}  // namespace navbake
