#include "bake/collision/finder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <exception>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

// All that differs between Embree 3 and 4.
#if RTC_VERSION_MAJOR >= 4
using RayContext = RTCRayQueryContext;

void intersect(RTCScene scene, RayContext& context, RTCRayHit& query) {
  rtcInitRayQueryContext(&context);
  RTCIntersectArguments arguments{};
  rtcInitIntersectArguments(&arguments);
  arguments.context = &context;
  rtcIntersect1(scene, &query, &arguments);
}
#else
using RayContext = RTCIntersectContext;

void intersect(RTCScene scene, RayContext& context, RTCRayHit& query) {
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
}
#endif

#ifdef __SANITIZE_THREAD__
// The thread sanitizer cannot see how Embree orders the threads of its builds.
constexpr const char* kDeviceOptions = "threads=1";
#else
constexpr const char* kDeviceOptions = nullptr;
#endif

float narrow(double value) { return static_cast<float>(value); }

/// Embree hands the context back for each box, so the rest of the search follows it.
struct RaySearch {
  RayContext context{};
  void* visit = nullptr;
  float (*visitBox)(void* visit, std::uint32_t box) = nullptr;  ///< returns the ray's new length
  std::exception_ptr failure;                                   ///< which Embree would swallow
};

void searchBox(const RTCIntersectFunctionNArguments* arguments) {
  auto& search = *reinterpret_cast<RaySearch*>(arguments->context);
  float& reach = RTCRayN_tfar(RTCRayHitN_RayN(arguments->rayhit, arguments->N), arguments->N, 0);
  try {
    if (reach >= 0) reach = search.visitBox(search.visit, arguments->primID);
  } catch (...) {
    search.failure = std::current_exception();
  }
}

/// Where a line meets a triangle, by the method of Möller and Trumbore. Its sides count, give or take rounding, so no
/// ray leaks between two that share one.
inline std::optional<double> meeting(Vec3 origin, Vec3 direction, const Triangle& triangle) {
  constexpr double kGive = 1e-7;  // of the triangle's size
  const Vec3 first = triangle.b - triangle.a;
  const Vec3 second = triangle.c - triangle.a;
  const Vec3 offset = origin - triangle.a;
  const Vec3 across = cross(direction, second);
  const double whole = dot(first, across);
  const double sign = std::copysign(1.0, whole);
  const double u = dot(offset, across) * sign;
  const Vec3 along = cross(offset, first);
  const double v = dot(direction, along) * sign;
  if (std::min({u, v, std::abs(whole) - u - v}) < -kGive * std::abs(whole) || whole == 0) return std::nullopt;
  return dot(second, along) / whole;
}

/// For a ray in the plane of a face, rounding may put a hit anywhere, even where the face is not. In radians.
constexpr double kGrazing = 1e-5;

bool grazes(Vec3 direction, const Triangle& triangle) {
  const Vec3 normal = triangle.areaNormal();
  return std::pow(dot(normal, direction), 2) <= kGrazing * kGrazing * dot(normal, normal) * dot(direction, direction);
}

/// By a margin that no file's rounding could take away.
bool surelyPierces(Vec3 from, Vec3 to, const Triangle& triangle) {
  constexpr double kMargin = 5e-4;  // metres
  const Vec3 normal = triangle.areaNormal();
  const double scaledSquare = kMargin * kMargin * dot(normal, normal);
  const double before = dot(from - triangle.a, normal);
  const double after = dot(to - triangle.a, normal);
  if (before * after >= 0 || std::min(before * before, after * after) <= scaledSquare) return false;
  const Vec3 point = mix(from, to, before / (before - after));
  const auto isWithin = [&](Vec3 a, Vec3 b) {
    const double scaled = dot(cross(b - a, point - a), normal);
    return scaled > 0 && scaled * scaled > scaledSquare * dot(b - a, b - a);
  };
  return isWithin(triangle.a, triangle.b) && isWithin(triangle.b, triangle.c) && isWithin(triangle.c, triangle.a);
}

void checkForError(RTCDevice device) {
  if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE) {
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw std::runtime_error("Embree failed with error " + std::to_string(error));
  }
}

}  // namespace

Collision::Finder::Finder(const Sector& sector, const std::function<bool(const Object&)>& includes)
    : sector_(sector), index_(sector, includes), device_(nullptr, rtcReleaseDevice), scene_(nullptr, rtcReleaseScene) {
  parallelInvoke([&] { buildScene(); }, [&] { index_.buildTree(); });
}

void Collision::Finder::buildScene() {
  device_.reset(rtcNewDevice(kDeviceOptions));
  checkForError(device_.get());
  scene_.reset(rtcNewScene(device_.get()));
  if (index_.boxCount() > 0) {
    Box3 bounds;
    for (std::uint32_t i = 0; i < index_.boxCount(); ++i) bounds.addBox(index_.boxAt(i));
    origin_ = mix(bounds.lo, bounds.hi, 0.5);
    height_ = bounds.size().z;
    rounding_ = 1e-4 + 0x1p-21 * length(bounds.size());
    const auto giveBounds = [](const RTCBoundsFunctionArguments* arguments) {
      const auto& self = *static_cast<const Finder*>(arguments->geometryUserPtr);
      const Box3 box = self.index_.boxAt(arguments->primID).grown(self.rounding_);
      const Vec3 lo = box.lo - self.origin_;
      const Vec3 hi = box.hi - self.origin_;
      *arguments->bounds_o = {narrow(lo.x), narrow(lo.y), narrow(lo.z), 0, narrow(hi.x), narrow(hi.y), narrow(hi.z), 0};
    };
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> clusters(
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_USER), rtcReleaseGeometry);
    checkForError(device_.get());
    rtcSetGeometryUserPrimitiveCount(clusters.get(), static_cast<unsigned>(index_.boxCount()));
    rtcSetGeometryUserData(clusters.get(), this);
    rtcSetGeometryBoundsFunction(clusters.get(), giveBounds, this);
    rtcSetGeometryIntersectFunction(clusters.get(), searchBox);
    rtcCommitGeometry(clusters.get());
    rtcAttachGeometry(scene_.get(), clusters.get());
  }
  rtcCommitScene(scene_.get());
  checkForError(device_.get());
}

template <class Visit>
void Collision::Finder::cast(Vec3 origin, Vec3 direction, double reach, Visit visit) const {
  constexpr double kBehind = 1e-7;  // so that a ray from a face meets it
  const auto lengthFor = [](double exact) {
    return exact < 0 ? -std::numeric_limits<float>::infinity() : narrow(exact * (1 + 0x1p-20));
  };
  auto visitCluster = [&](std::uint32_t cluster) {
    index_.forEachAlong(cluster, origin, direction, reach, [&](std::uint32_t number) {
      const Triangle triangle = sector_.triangles[number];
      const auto distance = meeting(origin, direction, triangle);
      if (distance && *distance >= -kBehind && *distance <= reach) {
        reach = std::min(reach, visit(triangle, std::max(0.0, *distance)));
      }
      return reach >= 0;
    });
    return lengthFor(reach);
  };
  // A short ray is quicker to find by its box.
  constexpr double kShortRay = 8;  // metres
  if (reach * reach * dot(direction, direction) < kShortRay * kShortRay) {
    index_.forEachCluster(boxAround(origin, origin + direction * reach).grown(10 * kBehind),
                          [&](std::uint32_t cluster) {
                            if (reach >= 0) visitCluster(cluster);
                          });
    return;
  }
  auto visitBox = [&](std::uint32_t box) { return visitCluster(index_.clusterIn(box)); };
  RaySearch search{.visit = &visitBox, .visitBox = [](void* own, std::uint32_t box) {
                     return (*static_cast<decltype(visitBox)*>(own))(box);
                   }};
  const Vec3 local = origin - origin_;
  RTCRayHit query{};
  query.ray = {narrow(local.x),
               narrow(local.y),
               narrow(local.z),
               0,
               narrow(direction.x),
               narrow(direction.y),
               narrow(direction.z),
               0,
               lengthFor(reach),
               ~0U,
               0,
               0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  intersect(scene_.get(), search.context, query);
  if (search.failure) std::rethrow_exception(search.failure);
}

std::vector<RayHit> Collision::Finder::hitsAlong(Vec3 origin, Vec3 direction, double reach, double allWithin,
                                                 double tie) const {
  std::vector<RayHit> hits;
  double furthest = kInfinity;
  cast(origin, direction, reach, [&](const Triangle& triangle, double distance) {
    if (grazes(direction, triangle)) return furthest;
    hits.push_back({distance, normalized(triangle.areaNormal()), triangle.number});
    return furthest = std::min(furthest, std::max(allWithin, distance + tie));
  });
  std::erase_if(hits, [&](const RayHit& hit) { return hit.distance > furthest; });
  std::ranges::sort(hits, {}, [](const RayHit& hit) { return std::tuple(hit.distance, hit.triangle); });
  hits.erase(std::ranges::unique(hits, {}, &RayHit::triangle).begin(), hits.end());
  return hits;
}

bool Collision::Finder::blocks(Vec3 from, Vec3 to, bool surely, Blockers* recent) const {
  const auto stopsIt = [&](std::uint32_t number) {
    return number != Blockers::kNone && surelyPierces(from, to, sector_.triangles[number]);
  };
  if (recent != nullptr && std::ranges::any_of(recent->triangles, stopsIt)) return true;
  std::uint32_t blocker = Blockers::kNone;
  cast(from, to - from, 1, [&](const Triangle& triangle, double /*distance*/) {
    if (!surelyPierces(from, to, triangle) && (surely || grazes(to - from, triangle))) return 1.0;
    blocker = triangle.number;
    return -1.0;
  });
  if (blocker == Blockers::kNone) return false;
  if (recent != nullptr) recent->triangles = {blocker, recent->triangles[0], recent->triangles[1]};
  return true;
}

}  // namespace navbake
