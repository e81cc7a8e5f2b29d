// Ground that passes over itself is halved in plan until no part does. Halving stops at the agent's radius, or at 0.25
// m if that is more, and what still overlaps is split into bands of height.
#include "bake/surface/layers.h"

#include <numbers>

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"

namespace navbake {
namespace {

/// Borders are probed this far inside: clear of welds, in metres.
constexpr double kProbe = 6 * kWeld;
/// Smoothing may close a hole that is narrower, so the hole round a thinner wall is widened to this.
constexpr double kThinnestHole = 2 * kSmoothing + kWeld;

/// Calls visit(piece, from, to) for each piece, on any floor, that lies along a line `offset` inside a border.
template <class Accept, class Visit>
void probeBeside(const Border& border, double offset, const Box3& within, const Ground& ground, Accept accept,
                 Visit visit) {
  const Vec2 shift = leftOf(normalized(plan(border.to - border.from))) * offset;
  const Vec2 from = plan(border.from) + shift;
  const Vec2 to = plan(border.to) + shift;
  const Interval inReach = spanInside(plan(within), from, to);
  if (inReach.empty()) return;
  ground.tree().forEach(column(boxAround(from, to).within(plan(within)), within.lo.z, within.hi.z),
                        [&](std::uint32_t i) {
                          if (!accept(i)) return;
                          const Interval span = spanInside(ground.pieces()[i].outline, from, to).within(inReach);
                          if (!span.empty()) visit(ground.pieces()[i], mix(from, to, span.lo), mix(from, to, span.hi));
                        });
}

bool onOtherFloor(const Piece& a, const Piece& b, Vec2 p, const AgentProfile& agent) {
  const double slack = 2 * kHeightSlack + kProbe * (length(a.plane.gradient) + length(b.plane.gradient));
  return std::abs(a.plane.at(p) - b.plane.at(p)) > agent.step + slack;
}

/// Calls visit(piece) for members that pass over or under the borders of piece number `index`. Two floors that overlap
/// and are joined always do that somewhere.
template <class IsMember, class Visit>
void forEachOverlap(std::uint32_t index, const Box3& reach, const GroundMesh& groundMesh, const AgentProfile& agent,
                    IsMember isMember, Visit visit) {
  const Piece& own = groundMesh.ground.pieces()[index];
  // What is under a bridge is too near to the things on either side of it to be stood on.
  if (own.footing == Footing::kGap) return;
  const auto accept = [&](std::uint32_t i) {
    return i != index && isMember(i) && groundMesh.ground.pieces()[i].footing != Footing::kGap;
  };
  for (const Border& border : groundMesh.contours[index].borders) {
    probeBeside(border, kProbe, reach, groundMesh.ground, accept, [&](const Piece& other, Vec2 from, Vec2 to) {
      const Interval shared = spanInside(own.outline, from, to, -kProbe / 2);
      if (shared.size() * distance(from, to) > kProbe &&
          onOtherFloor(own, other, mix(from, to, shared.middle()), agent)) {
        visit(other);
      }
    });
  }
}

/// Cuts lie on a coarse lattice, so that two are either one line or well apart, and off the round numbers where walls
/// are.
double cutNear(double value) { return (std::floor(value * 16) + 0.34375) / 16; }

class Splitter {
 public:
  Splitter(const GroundMesh& groundMesh, const AgentProfile& agent)
      : groundMesh_(groundMesh),
        pieces_(groundMesh.ground.pieces()),
        agent_(agent),
        slot_(pieces_.size()),
        bounds_(pieces_.size()) {
    std::ranges::transform(pieces_, bounds_.begin(), &Piece::bounds);
  }

  void split(const Box2& core, std::vector<std::uint32_t> members) {
    const Box2 reach = core.grown(layerMargin(agent_));
    std::erase_if(members, [&](std::uint32_t i) { return !plan(bounds_[i]).touches(reach); });
    for (std::vector<std::uint32_t>& group : joinedGroups(members, reach)) {
      Box2 used;
      double area = 0;
      for (const std::uint32_t i : group) {
        const Box2 box = plan(bounds_[i]).within(core);
        area += signedArea(pieces_[i].outline);
        if (box.empty()) continue;
        used.addBox(box);
      }
      const double narrowest = std::min(used.size().x, used.size().y);
      if (used.empty() || narrowest <= 0 || area < std::numbers::pi * agent_.radius * agent_.radius * 0.8) continue;
      if (!overlapsItself(group, reach)) {
        addLayer(core, std::move(group), false);
        continue;
      }
      if (std::max(used.size().x, used.size().y) < std::max(agent_.radius, 0.25)) {
        splitByHeight(core, group);
        continue;
      }
      const auto axis = used.size().x > used.size().y ? &Vec2::x : &Vec2::y;
      Box2 first = core;
      Box2 second = core;
      first.hi.*axis = second.lo.*axis = cutNear(mix(used.lo.*axis, used.hi.*axis, 0.5));
      split(first, group);
      split(second, std::move(group));
    }
  }

  std::vector<Layer> finish() { return std::move(layers_); }

 private:
  [[nodiscard]] Interval heightsOf(const std::vector<std::uint32_t>& members) const {
    Interval heights{kInfinity, -kInfinity};
    for (const std::uint32_t i : members) {
      heights = heights.with({bounds_[i].lo.z, bounds_[i].hi.z});
    }
    return heights;
  }

  void addLayer(const Box2& core, std::vector<std::uint32_t> members, bool overlaps) {
    const Interval heights = heightsOf(members);
    layers_.push_back(
        {core, column(core.grown(layerMargin(agent_)), heights.lo, heights.hi), std::move(members), overlaps});
  }

  /// Beside the post of a tight spiral, even the smallest core has whole turns within its margin. Each floor of the
  /// core then gets only the ground within half the agent's height of it, and what is further counts as a ledge.
  void splitByHeight(const Box2& core, const std::vector<std::uint32_t>& group) {
    const Box2 reach = core.grown(layerMargin(agent_));
    const double band = std::max(agent_.height / 2, agent_.step + kSameGround);
    const auto heightsOver = [&](const Box2& box, std::uint32_t i) {
      const auto part = clippedTo(box, pieces_[i]);
      return part ? Interval{part->bounds().lo.z, part->bounds().hi.z} : Interval{1, 0};
    };
    std::vector<Interval> floors;
    for (const std::uint32_t i : group) {
      if (const Interval heights = heightsOver(core, i); !heights.empty()) floors.push_back(heights);
    }
    unite(floors, band);
    std::vector<std::vector<std::uint32_t>> members(floors.size());
    for (const std::uint32_t i : group) {
      const Interval heights = heightsOver(reach, i);
      if (heights.empty()) continue;
      const Interval own = heightsOver(core, i);
      auto floor = std::ranges::lower_bound(floors, heights.lo - band, {}, &Interval::hi);
      for (; floor != floors.end() && floor->lo <= heights.hi + band; ++floor) {
        if (own.empty() || !own.within(*floor).empty()) {
          members[static_cast<std::size_t>(floor - floors.begin())].push_back(i);
        }
      }
    }
    for (const auto& floor : members) {
      for (auto& part : joinedGroups(floor, reach)) {
        const bool overlaps = overlapsItself(part, reach);
        addLayer(core, std::move(part), overlaps);
      }
    }
  }

  void number(const std::vector<std::uint32_t>& members) {
    for (std::uint32_t k = 0; k < members.size(); ++k) slot_[members[k]] = k;
  }
  /// Valid for the list that was last numbered.
  [[nodiscard]] bool isIn(const std::vector<std::uint32_t>& members, std::uint32_t piece) const {
    return slot_[piece] < members.size() && members[slot_[piece]] == piece;
  }

  std::vector<std::vector<std::uint32_t>> joinedGroups(const std::vector<std::uint32_t>& members, const Box2& reach) {
    number(members);
    UnionFind groups(members.size());
    for (std::uint32_t k = 0; k < members.size(); ++k) {
      for (const auto& [other, along] : groundMesh_.contours[members[k]].seams) {
        if (isIn(members, other) && groups.find(k) != groups.find(slot_[other]) &&
            !spanInside(reach, along.from, along.to).empty()) {
          groups.join(k, slot_[other]);
        }
      }
    }
    auto sets = groups.sets();
    for (auto& set : sets) {
      for (std::uint32_t& member : set) member = members[member];
    }
    return sets;
  }

  bool overlapsItself(const std::vector<std::uint32_t>& group, const Box2& area) {
    const Interval heights = heightsOf(group);
    if (heights.size() <= agent_.step) return false;
    const Box3 reach = column(area, heights.lo, heights.hi);
    number(group);
    return std::ranges::any_of(group, [&](std::uint32_t index) {
      bool found = false;
      forEachOverlap(
          index, reach, groundMesh_, agent_, [&](std::uint32_t i) { return isIn(group, i); },
          [&](const Piece&) { found = true; });
      return found;
    });
  }

  const GroundMesh& groundMesh_;
  const std::vector<Piece>& pieces_;
  const AgentProfile& agent_;
  std::vector<std::uint32_t> slot_;
  std::vector<Box3> bounds_;  // of each piece
  std::vector<Layer> layers_;
};

Ring hairlineAlong(Vec2 from, Vec2 to) {
  const Vec2 along = normalized(to - from) * (kThinnestHole / 2);
  const Vec2 across = leftOf(along);
  return {from - along - across, to + along - across, to + along + across, from - along + across};
}

}  // namespace

double layerMargin(const AgentProfile& agent) {
  return agent.radius * (1 + 2 * kOutlineShare) + crackCrossingOf(agent);
}

std::vector<Layer> splitIntoLayers(const GroundMesh& groundMesh, const Box2& core, const AgentProfile& agent) {
  std::vector<std::uint32_t> all = numbersBelow(groundMesh.contours.size());
  Splitter splitter(groundMesh, agent);
  splitter.split(core, std::move(all));
  return splitter.finish();
}

Region barriersWithin(const Layer& layer, const GroundMesh& groundMesh, const AgentProfile& agent) {
  const auto isMember = [&](std::uint32_t i) { return layer.has(i); };
  return parallelCollect<Ring>(layer.pieces.size(), [&](std::size_t k, Region& barriers) {
    const std::uint32_t index = layer.pieces[k];
    const Piece& own = groundMesh.ground.pieces()[index];
    for (const Border& border : groundMesh.contours[index].borders) {
      bool backed = false;
      probeBeside(border, -kThinnestHole - 2 * kWeld, layer.reach, groundMesh.ground, isMember,
                  [&](const Piece& other, Vec2 a, Vec2 b) {
                    // A ledge beside ground of its own floor is the end of a crack, which is open.
                    backed = backed ||
                             (distance(a, b) > kShortest &&
                              (border.kind == BorderKind::kWall || onOtherFloor(own, other, mix(a, b, 0.5), agent)));
                  });
      if (backed) barriers.push_back(hairlineAlong(plan(border.from), plan(border.to)));
    }
    if (!layer.overlaps) return;
    forEachOverlap(index, layer.reach, groundMesh, agent, isMember, [&](const Piece& other) {
      Convex shared = own.outline;
      clipToConvex(shared, other.outline);
      barriers.emplace_back(shared.begin(), shared.end());
    });
  });
}

}  // namespace navbake
