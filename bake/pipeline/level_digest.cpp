#include "bake/pipeline/level_digest.h"

#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/links/scout.h"
#include "bake/surface/surface_fields.h"

namespace navbake {
namespace {

/// The triangles, ground, borders and cells of an arena, numbered in that order.
class LevelItems {
 public:
  explicit LevelItems(const Arena& arena) : arena_(arena), surface_(arena.surface) {}

  [[nodiscard]] std::size_t size() const {
    return arena_.sector.triangles.size() + surface_.ground().pieces().size() + surface_.boundary().size() +
           surface_.cells().size();
  }

  template <class Visit>
  [[nodiscard]] auto with(std::size_t i, Visit visit) const {
    if (i < arena_.sector.triangles.size()) return visit(arena_.sector.triangles[i]);
    i -= arena_.sector.triangles.size();
    if (i < surface_.ground().pieces().size()) return visit(surface_.ground().pieces()[i]);
    i -= surface_.ground().pieces().size();
    if (i < surface_.boundary().size()) return visit(surface_.boundary()[i]);
    return visit(surface_.cells()[i - surface_.boundary().size()]);
  }

  static Box3 boundsOf(const Triangle& triangle) { return triangle.bounds(); }
  static Box3 boundsOf(const Piece& piece) { return piece.bounds(); }
  static Box3 boundsOf(const Border& border) { return boxAround(border.from, border.to); }
  static Box3 boundsOf(const Cell& cell) { return boxAround(cell.corners); }

  // No item is described by a number, since far edits change those.
  void describe(const Triangle& triangle, ByteWriter& out) const {
    const Object& object = arena_.sector.objects[triangle.object];
    out.put(std::array{triangle.a, triangle.b, triangle.c}, object.tag, object.borrowed.has_value());
  }
  void describe(const Piece& piece, ByteWriter& out) const {
    out.put(piece.outline, piece.plane, piece.footing, piece.roughness, arena_.sector.objects[piece.object].tag);
  }
  static void describe(const Border& border, ByteWriter& out) { out.put(border); }
  void describe(const Cell& cell, ByteWriter& out) const {
    out.put(cell.corners, arena_.zones.fingerprintOf(cell), cell.passages.size());
    for (const auto& [to, right, left] : cell.passages) out.put(right, left);
    // A long cell's room may be measured far from the tile that asks for it.
    const auto id = static_cast<CellId>(&cell - surface_.cells().data());
    for (std::size_t i = 0; i < cell.passages.size(); ++i) out.put(widthFor(surface_.roomIn(id, i), arena_.agent));
    out.put(widestIn(id, surface_));
  }

 private:
  const Arena& arena_;
  const Surface& surface_;
};

}  // namespace

LevelDigest::LevelDigest(const Arena& arena) {
  const LevelItems level(arena);
  items_.resize(level.size());
  runs_ = BoxTree(parallelMap((items_.size() + kRun - 1) / kRun, [&](std::size_t run) {
    Box2 all;
    ByteWriter out;
    for (std::size_t i = run * kRun; i < std::min(items_.size(), (run + 1) * kRun); ++i) {
      out.bytes.clear();
      const Box2 box = level.with(i, [&](const auto& item) {
        level.describe(item, out);
        return plan(LevelItems::boundsOf(item));
      });
      items_[i] = Item::of(box, shortDigestOf(out.bytes));
      all.addBox(box);
    }
    return column(all, 0, 0);
  }));
}

std::uint64_t LevelDigest::of(const Box2& area) const {
  const Item near = Item::of(area.grown(kWorldLimit * 0x1p-23), 0);  // by more than a float's rounding
  std::uint64_t sum = 0;
  runs_.forEach(column(area.grown(1)), [&](std::uint32_t run) {
    for (const Item& item : std::span(items_).subspan(run * kRun).first(std::min(kRun, items_.size() - run * kRun))) {
      sum += item.hash * item.touches(near);
    }
  });
  return sum;
}

}  // namespace navbake
