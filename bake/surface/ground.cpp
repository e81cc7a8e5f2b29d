#include "bake/surface/ground.h"

#include <algorithm>
#include <tuple>

#include "bake/collision/collision.h"
#include "bake/core/parallel.h"
#include "bake/surface/tolerances.h"

namespace navbake {

std::optional<Piece> clippedTo(const Box2& box, const Piece& piece) {
  const Box2 bounds = boxAround(piece.outline);
  if (!bounds.touches(box)) return std::nullopt;
  std::optional<Piece> part = piece;
  if (box.contains(bounds.lo) && box.contains(bounds.hi)) return part;
  if (!clipToBox(part->outline, box) || signedArea(part->outline) < 1e-12) return std::nullopt;
  return part;
}

Ground::Ground(std::vector<Piece> pieces, const AgentProfile& agent, const Collision* triangles)
    : pieces_(std::move(pieces)),
      tree_(BoxTree::of(
          pieces_, [](const Piece& piece) { return piece.bounds(); }, parallelFor,
          chainsOf(pieces_, std::mem_fn(&Piece::outline)))),
      hairline_(std::min(crackCrossingOf(agent), 0.075)),
      step_(agent.step),
      triangles_(triangles) {}

Vec3 Ground::lift(const Piece& piece, Vec2 p) const {
  const Vec3 mean = piece.plane.lift(p);
  // A bridge may run in under the bevel of a stone.
  const double over = piece.footing == Footing::kGap ? step_ : piece.roughness;
  if (triangles_ == nullptr || over < kHeightSlack) return mean;
  const Vec3 above = raised(mean, over + kHeightSlack);
  const auto hit = triangles_->castRay(above, {0, 0, -1}, over + piece.roughness + 2 * kHeightSlack);
  return hit ? raised(above, -hit->distance) : mean;
}

const Piece* Ground::pieceAt(Vec3 p, double within) const {
  constexpr double kTouching = 1e-7;
  const Piece* best = nullptr;
  std::tuple bestRank{hairline_, 0.0};  // nearest, then highest
  const auto consider = [&](std::uint32_t i) {
    const Vec2 nearest = nearestInConvex(pieces_[i].outline, plan(p));
    const double height = pieces_[i].plane.at(nearest);
    const std::tuple rank{std::max(distance(nearest, plan(p)), kTouching), -height};
    if (std::abs(height - p.z) <= within && (rank < bestRank || (rank == bestRank && &pieces_[i] < best))) {
      best = &pieces_[i];
      bestRank = rank;
    }
  };
  // Nearly always a piece lies right under the point.
  for (const double reach : {kTouching, hairline_}) {
    tree_.forEach(column(Box2{plan(p), plan(p)}.grown(reach), p.z - within, p.z + within), consider);
    if (std::get<0>(bestRank) <= kTouching) break;
  }
  return best;
}

bool Ground::follow(Vec3 from, Vec2 to, double step, std::vector<GroundSpan>& spans) const {
  // Near the starting height first, so that the other floors of a tower cost nothing.
  const double band = 2 * step + 1 + distance(plan(from), to) / 4;
  const std::size_t before = spans.size();
  bool arrives = followWithin(band, from, to, step, spans);
  if (!arrives && spans.size() > before && std::abs(spans.back().to.z - from.z) >= band - step - hairline_) {
    spans.resize(before);
    arrives = followWithin(kInfinity, from, to, step, spans);
  }
  if (spans.size() > before && spans.back().piece->roughness > kSameGround / 4) {
    spans.back().to = lift(*spans.back().piece, plan(spans.back().to));
  }
  return arrives;
}

std::vector<GroundSpan> Ground::under(std::span<const Vec3> route, double step) const {
  std::vector<GroundSpan> spans;
  for (std::size_t i = 1; i < route.size(); ++i) follow(route[i - 1], plan(route[i]), step, spans);
  return spans;
}

bool Ground::followWithin(double band, Vec3 from, Vec2 to, double step, std::vector<GroundSpan>& spans) const {
  struct Crossing {
    Interval along;  // fractions of the way
    const Piece* piece;
  };
  const Vec2 start = plan(from);
  std::vector<Crossing> crossings;
  crossings.reserve(16);
  tree_.forEachAlong(
      column(boxAround(start, to).grown(kWeld), from.z - band, from.z + band), start, to, kWeld, [&](std::uint32_t i) {
        // The box stops the slack from reaching far past a sharp corner.
        const Interval along = spanInside(pieces_[i].outline, start, to, kWeld);
        if (along.empty()) return;
        const Interval boxed = along.within(spanInside(boxAround(pieces_[i].outline).grown(kWeld), start, to));
        if (!boxed.empty()) crossings.push_back({boxed, &pieces_[i]});
      });
  std::ranges::sort(crossings, {}, [](const Crossing& c) { return std::tuple(c.along.lo, c.piece); });

  const double widestGap = hairline_ / std::max(distance(start, to), 1e-9);
  double done = 0;
  double height = from.z;
  for (auto live = crossings.begin(); done < 1;) {
    // Of the pieces within a step, take the one that begins soonest, and of those the highest.
    std::optional<Crossing> best;
    std::tuple bestRank{kInfinity, 0.0};
    for (auto c = live; c != crossings.end() && c->along.lo <= done + widestGap; ++c) {
      if (c->along.hi <= done) {
        std::rotate(live++, c,
                    c + 1);  // behind for good; the others keep their order
        continue;
      }
      const double begin = std::max(c->along.lo, done);
      const double there = c->piece->plane.at(mix(start, to, begin));
      const double slack = 2 * kHeightSlack + 2 * kWeld * length(c->piece->plane.gradient);
      if (std::abs(there - height) <= step + slack && std::tuple(begin, -there) < bestRank) {
        bestRank = {begin, -there};
        best = *c;
      }
    }
    if (!best) return done + widestGap >= 1 && !spans.empty();
    const HeightPlane& plane = best->piece->plane;
    spans.push_back(
        {plane.lift(mix(start, to, std::get<0>(bestRank))), plane.lift(mix(start, to, best->along.hi)), best->piece});
    done = best->along.hi;
    height = spans.back().to.z;
  }
  return true;
}

}  // namespace navbake
