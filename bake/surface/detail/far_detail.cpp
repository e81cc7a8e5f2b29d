#include "bake/surface/detail/far_detail.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

constexpr int kBlocksAcross = kChunkCells / kBlockCells;

std::size_t blockOf(CellPlace place) { return static_cast<std::size_t>(std::countr_zero(place.blockBit())); }

}  // namespace

Interval bodyReachOf(const NearFloor& floor, const AgentProfile& agent) {
  const double slack = 3 * roughnessAllowedFor(agent);
  return {floor.around.lo + agent.step - slack, floor.around.hi + agent.height + slack};
}

FarDetail::FarDetail(const Lattice& lattice, const Chunk& chunk, const Columns& columns, const AgentProfile& agent)
    : lattice_(lattice), chunk_(chunk) {
  const double underfoot = agent.step + 2 * detailToleranceOf(agent);
  std::vector<Interval> felt;
  for (int block = 0; block < kBlocksAcross * kBlocksAcross; ++block) {
    const CellPlace first = CellPlace{}.moved({block % kBlocksAcross, block / kBlocksAcross}, kBlockCells);
    if ((chunk.inner & first.blockBit()) == 0) continue;
    felt.clear();
    for (int i = 0; i < kBlockCells * kBlockCells; ++i) {
      for (const NearFloor& floor : columns.near[first.moved({i % kBlockCells, i / kBlockCells}).number()]) {
        felt.push_back(bodyReachOf(floor, agent).with({floor.heights.lo - underfoot, floor.heights.hi}));
      }
    }
    unite(felt, 0);
    double bottom = -kInfinity;
    for (const Interval each : felt) gaps_[blockOf(first)].push_back({{std::exchange(bottom, each.hi), each.lo}});
    gaps_[blockOf(first)].push_back({{bottom, kInfinity}});
  }
}

bool FarDetail::take(const Box3& bounds) {
  const CellPlace first = lattice_.placeOf(chunk_, plan(bounds.lo));
  const CellPlace last = lattice_.placeOf(chunk_, plan(bounds.hi));
  struct Share {
    Gap* gap = nullptr;
    CellPlace block;
  };
  InlineVector<Share, 16> shares;
  for (int y = std::max(first.y, 0) & -kBlockCells; y <= std::min(last.y, kChunkCells - 1); y += kBlockCells) {
    for (int x = std::max(first.x, 0) & -kBlockCells; x <= std::min(last.x, kChunkCells - 1); x += kBlockCells) {
      std::vector<Gap>& gaps = gaps_[blockOf({x, y})];
      const auto gap = std::ranges::find_if(gaps, [&](const Gap& each) { return each.heights.hi > bounds.hi.z; });
      if (gap == gaps.end() || gap->heights.lo >= bounds.lo.z) return false;
      shares.push_back({&*gap, {x, y}});
    }
  }
  for (const auto& [gap, block] : shares) {
    const Box2 part = plan(bounds).within(
        {lattice_.boxOf(chunk_, block).lo, lattice_.boxOf(chunk_, block.moved({1, 1}, kBlockCells)).lo});
    gap->bounds.add(atHeight(part.lo, bounds.lo.z));
    gap->bounds.add(atHeight(part.hi, bounds.hi.z));
  }
  return true;
}

std::span<const FarDetail::Gap> FarDetail::gapsAt(CellPlace place) const {
  return place.x % kBlockCells == 0 && place.y % kBlockCells == 0 ? std::span(gaps_[blockOf(place)])
                                                                  : std::span<const Gap>();
}

}  // namespace navbake
