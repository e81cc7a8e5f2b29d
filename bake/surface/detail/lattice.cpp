#include "bake/surface/detail/lattice.h"

#include <algorithm>
#include <numbers>
#include <unordered_map>

#include "bake/core/box_tree.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// A triangle that is less wide than this is narrow, in cells.
constexpr double kNarrow = 1.5;
/// A block is crowded if so many narrow triangles pass through it, and so many through it and its neighbours.
constexpr float kCrowdInBlock = 20;
constexpr float kCrowdAround = 280;
/// One that faces up costs the exact stages so many times as much.
constexpr double weightOf(Slant slant) { return slant == Slant::kNoGround ? 1 : 4; }
/// A wider one that is no longer than this many blocks is a card. It counts as so many narrow ones, or twice that if it
/// faces up.
constexpr double kLongestCard = 8;
constexpr double kCardWeight = 2;
/// A long triangle is counted in only one of so many blocks along it. In all it counts as the root of its length in
/// blocks, since the exact stages take longer over it too, but not as much longer as the cells do.
constexpr double kBlocksASample = 8;
constexpr double kMostSamples = 64;
/// Ground counts as at least this share of its length, since the exact stages pay for each place where two bars cross.
constexpr double kLeastGroundShare = 0.4;

/// Small enough that a foot spans it, and that a disc of the agent's radius reaches no further than the tolerance into
/// a dent as wide as itself.
double cellSizeFor(const AgentProfile& agent) {
  const double fine =
      std::min(std::sqrt(4 * agent.radius * detailToleranceOf(agent)), crackOf(agent) / std::numbers::sqrt2);
  return snapped(std::clamp(fine, agent.radius / 10, agent.radius / 3.25));
}

/// Numbers for the blocks of the whole plan, and a count for each.
class Census {
 public:
  struct Block {
    std::int64_t x = 0;
    std::int64_t y = 0;
    friend bool operator==(const Block&, const Block&) = default;
  };
  struct Entry {
    Block corner;
    std::array<float, 16> counts{};
    std::array<float, 16> cards{};  // the same for small triangles that are not narrow
    Interval cardHeights{kInfinity, -kInfinity};
    unsigned crowded = 0;  // a bit for each block
    std::uint32_t chunk = kNoChunk;
  };

  explicit Census(double cellSize)
      : size_(kBlockCells * cellSize), perMetre_(1 / size_), shift_(snapped(0.3711 * cellSize)) {}

  [[nodiscard]] Block blockAt(Vec2 p) const {
    const auto along = [&](double value) {
      const double blocks = (value - shift_) * perMetre_;
      const auto whole = static_cast<std::int64_t>(blocks);
      return whole - (blocks < static_cast<double>(whole) ? 1 : 0);
    };
    return {along(p.x), along(p.y)};
  }
  /// Off the round numbers where walls stand.
  [[nodiscard]] Vec2 cornerOf(Block block) const {
    return {static_cast<double>(block.x) * size_ + shift_, static_cast<double>(block.y) * size_ + shift_};
  }
  static Block firstOfChunk(Block block) { return {block.x - (block.x & 3), block.y - (block.y & 3)}; }
  static std::size_t slotOf(Block block) { return static_cast<std::size_t>((block.y & 3) * 4 + (block.x & 3)); }
  static unsigned bitOf(Block block) { return 1U << slotOf(block); }

  Entry& entryOf(Block block) {
    const Block corner = firstOfChunk(block);
    if (last_ >= entries.size() || entries[last_].corner != corner) {
      last_ = numbers_.try_emplace(corner, entries.size()).first->second;
      if (last_ == entries.size()) entries.push_back({corner});
    }
    return entries[last_];
  }
  [[nodiscard]] const Entry* find(Block block) const {
    const auto found = numbers_.find(firstOfChunk(block));
    return found == numbers_.end() ? nullptr : &entries[found->second];
  }
  [[nodiscard]] std::uint32_t chunkOf(Block block) const {
    const Entry* entry = find(block);
    return entry == nullptr ? kNoChunk : entry->chunk;
  }

  void count(Vec2 from, Vec2 to, Slant slant, std::uint64_t seed) {
    const double blocks = 1 + (std::abs(to.x - from.x) + std::abs(to.y - from.y)) * perMetre_;
    const double samples = std::min(std::ceil(blocks / kBlocksASample), kMostSamples);
    const double phase = static_cast<double>(seed * 0x9E3779B97F4A7C15U >> 40U) * 0x1p-24;
    const double counted = std::min(blocks, kBlocksASample * kMostSamples);
    const double size = std::max(std::sqrt(counted), slant == Slant::kWalkable ? kLeastGroundShare * counted : 0);
    for (int k = 0; k < static_cast<int>(samples); ++k) {
      const Block block = blockAt(mix(from, to, (k + phase) / samples));
      entryOf(block).counts[slotOf(block)] += static_cast<float>(weightOf(slant) * size / samples);
    }
  }

  /// Leaves and stalks on cards are too wide to be narrow, but hundreds that cross each other cost the exact stages far
  /// more than the cells.
  void countCard(const Triangle& triangle, double longestSquared, Slant slant) {
    if (longestSquared >= kLongestCard * kLongestCard * size_ * size_) return;
    const Block block = blockAt(plan(triangle.b));
    Entry& entry = entryOf(block);
    entry.cards[slotOf(block)] += static_cast<float>(slant == Slant::kNoGround ? kCardWeight : 2 * kCardWeight);
    entry.cardHeights = entry.cardHeights.with({triangle.b.z, triangle.b.z});
  }

  /// Calls visit(block) for a block and the eight round it.
  template <class Visit>
  static void forEachAround(Block block, Visit visit) {
    for (int i = 0; i < 9; ++i) visit(Block{block.x + i % 3 - 1, block.y + i / 3 - 1});
  }

  /// Cards count only as densely as they lie within `storey` metres, since the floors of a tower never meet.
  void markCrowded(double storey) {
    for (Entry& entry : entries) {
      const auto share = static_cast<float>(storey / std::max(storey, entry.cardHeights.size()));
      for (float& count : entry.cards) count *= share;
    }
    markCrowdedBy(&Entry::counts);
    markCrowdedBy(&Entry::cards);
  }

  /// A triangle is simplified whole or not at all. So the crowd takes in the rest of the long ones that are mostly in
  /// it, such as the bars of a grating.
  void markAlong(std::vector<Segment> lines) {
    constexpr int kSamples = 8;
    std::erase_if(lines, [&](const Segment& line) {
      int outside = distance(line.from, line.to) * perMetre_ < kSamples ? kSamples : 0;  // a short one crosses few
      for (int k = 0; k < kSamples && 2 * outside < kSamples; ++k) {
        const Block block = blockAt(mix(line.from, line.to, (k + 0.5) / kSamples));
        const Entry* entry = find(block);
        outside += entry != nullptr && (entry->crowded & bitOf(block)) != 0 ? 0 : 1;
      }
      return 2 * outside >= kSamples;
    });
    for (const auto& [from, to] : lines) {
      const auto steps = static_cast<int>(2 * distance(from, to) * perMetre_) + 1;
      for (int k = 0; k <= steps; ++k) {
        const Block block = blockAt(mix(from, to, static_cast<double>(k) / steps));
        entryOf(block).crowded |= bitOf(block);
      }
    }
  }

  [[nodiscard]] std::vector<Block> crowded() const {
    std::vector<Block> blocks;
    for (const Entry& entry : entries) {
      for (unsigned rest = entry.crowded; rest != 0; rest &= rest - 1) {
        blocks.push_back({entry.corner.x + std::countr_zero(rest) % 4, entry.corner.y + std::countr_zero(rest) / 4});
      }
    }
    return blocks;
  }

  std::vector<Entry> entries;

 private:
  void markCrowdedBy(std::array<float, 16> Entry::* counts) {
    for (Entry& entry : entries) {
      for (int slot = 0; slot < 16; ++slot) {
        const Block block{entry.corner.x + slot % 4, entry.corner.y + slot / 4};
        if ((entry.*counts)[slotOf(block)] < kCrowdInBlock) continue;
        float around = 0;
        forEachAround(block, [&](Block other) {
          const Entry* owner = firstOfChunk(other) == entry.corner ? &entry : find(other);
          around += owner == nullptr ? 0 : (owner->*counts)[slotOf(other)];
        });
        if (around >= kCrowdAround) entry.crowded |= bitOf(block);
      }
    }
  }

  struct Hash {
    std::size_t operator()(Block block) const { return static_cast<std::size_t>(block.x * 73856093 + block.y); }
  };

  double size_;
  double perMetre_;
  double shift_;
  std::unordered_map<Block, std::size_t, Hash> numbers_;
  std::size_t last_ = 0;
};

/// The chunks that hold the crowded blocks and those round them.
std::vector<Chunk> chunksOf(Census& census) {
  using Block = Census::Block;
  std::vector<Chunk> chunks;
  for (const Block block : census.crowded()) {
    Census::forEachAround(block, [&](Block other) {
      Census::Entry& entry = census.entryOf(other);
      if (entry.chunk == kNoChunk) {
        entry.chunk = static_cast<std::uint32_t>(chunks.size());
        chunks.push_back({.origin = census.cornerOf(entry.corner)});
      }
      chunks[entry.chunk].known |= Census::bitOf(other);
    });
  }
  for (const Census::Entry& entry : census.entries) {
    if (entry.chunk == kNoChunk) continue;
    Chunk& chunk = chunks[entry.chunk];
    for (std::size_t i = 0; i < 9; ++i) {
      const auto blocks = [](std::size_t third) { return 4 * (static_cast<std::int64_t>(third) - 1); };
      chunk.around[i] = census.chunkOf({entry.corner.x + blocks(i % 3), entry.corner.y + blocks(i / 3)});
    }
    for (int slot = 0; slot < 16; ++slot) {
      bool inner = true;
      Census::forEachAround({slot % 4, slot / 4}, [&](Block other) {
        const std::uint32_t owner = chunk.around[static_cast<std::size_t>((other.y + 4) / 4 * 3 + (other.x + 4) / 4)];
        inner = inner && owner != kNoChunk && (chunks[owner].known & Census::bitOf(other)) != 0;
      });
      if (inner) chunk.inner |= Census::bitOf({slot % 4, slot / 4});
    }
  }
  return chunks;
}

/// Calls visit(box) along the longest side, since a long bar that lies aslant passes through few of the boxes in its
/// own.
void forEachUnder(const Triangle& triangle, const BoxTree& tree, const auto& visit) {
  std::array corners{plan(triangle.a), plan(triangle.b), plan(triangle.c)};
  const auto facing = [&](std::size_t k) { return corners[(k + 1) % 3] - corners[(k + 2) % 3]; };
  std::swap(corners[2],
            corners[std::ranges::max({0U, 1U, 2U}, {}, [&](unsigned k) { return dot(facing(k), facing(k)); })]);
  const double width = std::abs(cross(normalized(facing(2)), facing(1)));
  tree.forEachAlong(column(boxAround(corners)), corners[0], corners[1], width + kShortest, visit);
}

}  // namespace

CellMask maskOf(unsigned blocks) {
  CellMask mask{};
  for (std::size_t cell = 0; cell < kCellsInChunk; cell += kBlockCells) {
    if ((blocks & CellPlace::of(cell).blockBit()) != 0) mask[cell / kChunkCells] |= 15U << cell % kChunkCells;
  }
  return mask;
}

Lattice::Lattice(const Sector& sector, std::span<const IndexedTriangle> triangles, const AgentProfile& agent)
    : sector_(sector),
      triangles_{&sector.triangles.vertices, triangles},
      size_(cellSizeFor(agent)),
      perMetre_(1 / size_),
      kinds_(triangles.size()) {
  Census census(size_);
  const double leastWalkable = leastWalkableUpward(agent);
  std::vector<std::uint32_t> entries(triangles.size(), kNoChunk);  // of the narrow triangles that are in one chunk
  std::vector<Segment> longGround;
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const auto& [a, b, c, object, place] = triangle(i);
    const Vec3 normal = triangle(i).areaNormal();
    const double squared = dot(normal, normal);
    const auto risesBy = [&](double least) { return normal.z > 0 && normal.z * normal.z >= least * least * squared; };
    if (risesBy(kLeastUpward)) kinds_[i].slant = risesBy(leastWalkable) ? Slant::kWalkable : Slant::kSteep;
    const std::array lengths{dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)};
    const double longest = std::max({lengths[0], lengths[1], lengths[2]});
    kinds_[i].narrow = squared < kNarrow * kNarrow * size_ * size_ * longest;
    if (!kinds_[i].narrow) {
      census.countCard(triangle(i), longest, kinds_[i].slant);
      continue;
    }
    const Box2 bounds = plan(triangle(i).bounds());
    const Census::Block first = census.blockAt(bounds.lo);
    const Census::Block last = census.blockAt(bounds.hi);
    if (last.x - first.x <= 1 && last.y - first.y <= 1) {
      Census::Entry& entry = census.entryOf(first);
      entry.counts[Census::slotOf(first)] += static_cast<float>(weightOf(kinds_[i].slant));
      if (Census::firstOfChunk(last) == entry.corner && squared > 0) {
        entries[i] = static_cast<std::uint32_t>(&entry - census.entries.data());
      }
    } else {
      const Segment line{plan(longest == lengths[1] ? b : a), plan(longest == lengths[0] ? b : c)};
      census.count(line.from, line.to, kinds_[i].slant, std::bit_cast<std::uint64_t>(a.x + b.y * 0.7 + c.z) >> 8U);
      if (kinds_[i].slant == Slant::kWalkable) longGround.push_back(line);
    }
  }
  census.markCrowded(2 * agent.height);
  census.markAlong(std::move(longGround));
  chunks_ = chunksOf(census);
  if (chunks_.empty()) return;

  const BoxTree tree = BoxTree::of(
      chunks_, [&](const Chunk& chunk) { return column({chunk.origin, boxOf(chunk, {kChunkCells, kChunkCells}).lo}); });
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const auto addTo = [&](std::uint32_t chunk) {
      if (chunk != kNoChunk) chunks_[chunk].triangles.push_back(i);
    };
    if (entries[i] != kNoChunk) {
      addTo(census.entries[entries[i]].chunk);
    } else if (triangle(i).hasArea()) {
      forEachUnder(triangle(i), tree, addTo);
    }
  }
}

}  // namespace navbake
