// Points are tried along the edge of the surface, and those at the ends of a wall first, since they can be looked
// round. One is kept if something opaque is within two radii, both a little above a step and at the crouching eyes. Its
// arc is tried 15 degrees apart, up to 90 to each side, and ends before the first direction that has no obstacle near.
// Looking over or round needs a clear view for 3 m, after a straight walk of 1.5 or 2.5 radii for the latter.
#include "bake/core/parallel.h"
#include "bake/surface/outline.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/tactics/scatter.h"
#include "plugins/annotators/tactics/tactics.h"

namespace navbake {
namespace {

/// Directions are tried this many degrees apart, up to a right angle from the one that a point faces.
constexpr int kArcStep = 15;
/// An obstacle shields from a direction if it is within this of the body, and a view is open if it is clear for this
/// far. In metres.
constexpr double kShieldReach = 1.6;
constexpr double kOpenView = 3;

Vec3 turnedBy(Vec3 facing, double degrees) { return atHeight(turned(plan(facing), radians(degrees)), 0); }

struct Post {
  Spot spot;
  Vec3 facing;
  double rank = 0;  // the lower, the sooner it is kept
};

class CoverFinder {
 public:
  explicit CoverFinder(const Context& context) : context_(context) {}

  [[nodiscard]] std::vector<Cover> run() const {
    // A post is thinned by those within the spacing, and each may depend on a bend that is within two radii.
    const std::array near{context_.core.grown(spacing_ + 2 * agent_.radius)};
    const Outline outline = outlineOf(context_.surface, context_.surface.cellsOver(near));
    std::vector<Post> posts = parallelCollect<Post>(
        outline.limits.size(),
        [&](std::size_t i, std::vector<Post>& found) { addPosts(outline, static_cast<std::uint32_t>(i), found); });
    std::ranges::stable_sort(posts, {}, &Post::rank);
    std::vector<Post> kept;
    Scatter taken(0.7 * spacing_);
    for (const Post& post : posts) {
      const auto facesAlike = [&](std::size_t other) { return dot(kept[other].facing, post.facing) > 0.5; };
      if (taken.anyNear(post.spot.position, facesAlike)) continue;
      taken.add(post.spot.position, kept.size());
      kept.push_back(post);
    }
    return parallelCollect<Cover>(kept.size(), [&](std::size_t i, std::vector<Cover>& found) {
      if (!context_.core.contains(plan(kept[i].spot.position))) return;
      if (const Cover cover = coverAt(kept[i]); cover.left + cover.right > 0) found.push_back(cover);
    });
  }

 private:
  [[nodiscard]] bool isHidden(Vec3 feet, double height, Vec3 direction, double reach, Blockers& recent) const {
    return context_.collision.hides(raised(feet, height), raised(feet, height) + direction * (agent_.radius + reach),
                                    &recent);
  }

  /// Along two lines, since one may pass through the hairline between two blocks.
  [[nodiscard]] bool hasView(Vec3 feet, double height, Vec3 direction, Blockers& recent) const {
    const Vec3 aside = turnedBy(direction, 90) * 0.001;
    return !isHidden(feet + aside, height, direction, kOpenView, recent) &&
           !isHidden(feet - aside, height, direction, kOpenView, recent);
  }

  /// Along a stretch of the surface's edge. The ends of a wall come first, since they can be looked round.
  void addPosts(const Outline& outline, std::uint32_t index, std::vector<Post>& posts) const {
    const Limit& limit = outline.limits[index];
    const Cell& cell = context_.surface.cells()[limit.cell];
    if (!context_.zones.of(cell).takesLinks()) return;
    const Box2 wanted = context_.core.grown(spacing_);
    const double size = distance(limit.from, limit.to);
    Blockers recent;
    const auto add = [&](double along, double rank) {
      const Vec2 point = nearestWithin(cell, mix(limit.from, limit.to, along / size), 0.002);
      if (!wanted.contains(point)) return;
      const Post post{context_.surface.spotIn(limit.cell, point), atHeight(-limit.inward(), 0), rank};
      const auto shields = [&](double height) {
        return isHidden(post.spot.position, height, post.facing, agent_.radius, recent);
      };
      if (shields(agent_.crouchedEyeHeight()) && shields(mix(agent_.step, agent_.crouchedEyeHeight(), 0.3))) {
        posts.push_back(post);
      }
    };
    const double inset = 1.4 * agent_.radius;
    if (size > 3 * inset) {
      if (limit.previous != kNoLimit && outline.bendsAfter(limit.previous)) add(inset, -kInfinity);
      if (outline.bendsAfter(index)) add(size - inset, -kInfinity);
    }
    const int count = size > 0 ? static_cast<int>(std::max(1.0, std::round(size / spacing_))) : 0;
    for (int k = 0; k < count; ++k) add(size * (k + 0.5) / count, -size);
  }

  [[nodiscard]] Cover coverAt(const Post& post) const {
    const Vec3 feet = post.spot.position;
    Blockers recent;
    const bool full = isHidden(feet, agent_.eyeHeight(), post.facing, agent_.radius, recent);
    const auto arcTo = [&](int side) {
      int degrees = 0;
      for (; degrees < 90; degrees += kArcStep) {
        const Vec3 direction = turnedBy(post.facing, side * (degrees + kArcStep));
        if (!isHidden(feet, agent_.crouchedEyeHeight(), direction, kShieldReach, recent) ||
            (full && !isHidden(feet, agent_.eyeHeight(), direction, kShieldReach, recent))) {
          break;
        }
      }
      return static_cast<double>(degrees);
    };
    const double eye = full ? agent_.eyeHeight() : agent_.crouchedEyeHeight();
    return {feet,
            post.facing,
            arcTo(1),
            arcTo(-1),
            full ? CoverHeight::kFull : CoverHeight::kLow,
            !full && hasView(feet, agent_.eyeHeight(), post.facing, recent),
            placeToLookFrom(post, 90, eye, recent),
            placeToLookFrom(post, -90, eye, recent)};
  }

  [[nodiscard]] std::optional<Vec3> placeToLookFrom(const Post& post, double degrees, double eye,
                                                    Blockers& recent) const {
    for (const double radii : {1.5, 2.5}) {
      const Vec3 aside = post.spot.position + turnedBy(post.facing, degrees) * (radii * agent_.radius);
      if (isHidden(aside, eye, post.facing, kOpenView, recent)) continue;
      const auto spot = context_.surface.walkTo(post.spot, plan(aside));
      if (spot && hasView(spot->position, eye, post.facing, recent)) return spot->position;
    }
    return std::nullopt;
  }

  const Context& context_;
  const AgentProfile& agent_ = context_.agent;
  double spacing_ = context_.settings.at("spacing");
};

class CoverAnnotator : public TacticalAnnotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"cover",
            "Finds places that obstacles shield, and the ways to look past them",
            {{"on", 1, 0, 1, "Whether to find cover", Setting::Kind::kSwitch},
             {"spacing", 2, 0.2, 100, "Distance between points of cover along an obstacle, in metres"}}};
  }

  [[nodiscard]] double reach(const Context& context) const override {
    return context.settings.at("on") == 0
               ? 0
               : std::max(kOpenView + 4 * context.agent.radius, context.settings.at("spacing"));
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& /*graph*/) const override {
    return context.settings.at("on") == 0 ? Candidates{} : Candidates{.cover = CoverFinder(context).run()};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeCoverAnnotator() { return std::make_unique<CoverAnnotator>(); }

}  // namespace navbake
