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
constexpr RTCSceneFlags kFiltered = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

template <class Arguments>
Arguments filtered(void (*init)(Arguments*), RayContext& context, RTCFilterFunctionN filter) {
  rtcInitRayQueryContext(&context);
  Arguments arguments{};
  init(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  arguments.context = &context;
  arguments.filter = filter;
  return arguments;
}

void intersect(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRayHit& query) {
  RTCIntersectArguments arguments = filtered(rtcInitIntersectArguments, context, filter);
  rtcIntersect1(scene, &query, &arguments);
}

void occlude(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRay& ray) {
  RTCOccludedArguments arguments = filtered(rtcInitOccludedArguments, context, filter);
  rtcOccluded1(scene, &ray, &arguments);
}
#else
using RayContext = RTCIntersectContext;
constexpr RTCSceneFlags kFiltered = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void intersect(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRayHit& query) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcIntersect1(scene, &context, &query);
}

void occlude(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRay& ray) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcOccluded1(scene, &context, &ray);
}
#endif

#ifdef __SANITIZE_THREAD__
// The thread sanitizer cannot see how Embree orders the threads of its builds.
constexpr const char* kDeviceOptions = "threads=1";
#else
constexpr const char* kDeviceOptions = nullptr;
#endif

float narrow(double value) { return static_cast<float>(value); }

/// Embree hands the context back to the filter, so the rest of the search's state follows it.
struct RaySearch {
  RayContext context{};
  const Sector* sector = nullptr;
  const std::vector<std::uint32_t>* triangles = nullptr;
  Vec3 direction;
  std::vector<RayHit>* hits = nullptr;
  double allWithin = 0;
  double tie = 0;
  double nearest = kInfinity;
  std::exception_ptr failure;  // Embree would swallow it
};

void recordHit(const RTCFilterFunctionNArguments* arguments) {
  auto& search = *reinterpret_cast<RaySearch*>(arguments->context);
  const double distance = RTCRayN_tfar(arguments->ray, arguments->N, 0);
  // Accepting a hit shortens the ray to it, so accept only those too far to matter.
  if (distance > std::max(search.allWithin, search.nearest + search.tie)) return;
  arguments->valid[0] = 0;
  const std::uint32_t triangle = (*search.triangles)[RTCHitN_primID(arguments->hit, arguments->N, 0)];
  const Vec3 normal = normalized(search.sector->triangles[triangle].areaNormal());
  // For a ray in the plane of a face, rounding may put a hit anywhere, even where the face is not.
  constexpr double kGrazing = 1e-5;  // radians
  if (std::abs(dot(normal, search.direction)) < kGrazing) return;
  search.nearest = std::min(search.nearest, distance);
  try {
    search.hits->push_back({distance, normal, triangle});
  } catch (...) {
    search.failure = std::current_exception();
  }
}

struct BlockSearch {
  RayContext context{};
  const Sector* sector = nullptr;
  const std::vector<std::uint32_t>* triangles = nullptr;
  Vec3 from;
  Vec3 to;
  double margin = 0;  // more than Embree's rounding, so that it finds every hit that is accepted
};

bool surelyPierces(Vec3 from, Vec3 to, const Triangle& triangle, double margin) {
  const Vec3 normal = normalized(triangle.areaNormal());
  const double before = dot(from - triangle.a, normal);
  const double after = dot(to - triangle.a, normal);
  const auto isWithin = [&](Vec3 a, Vec3 b) {
    const double scaled = dot(cross(b - a, mix(from, to, before / (before - after)) - a), normal);
    return scaled > 0 && scaled * scaled > margin * margin * dot(b - a, b - a);
  };
  return std::min(before, after) < -margin && std::max(before, after) > margin && isWithin(triangle.a, triangle.b) &&
         isWithin(triangle.b, triangle.c) && isWithin(triangle.c, triangle.a);
}

void acceptIfSure(const RTCFilterFunctionNArguments* arguments) {
  const auto& search = *reinterpret_cast<const BlockSearch*>(arguments->context);
  const std::uint32_t hit = (*search.triangles)[RTCHitN_primID(arguments->hit, arguments->N, 0)];
  if (!surelyPierces(search.from, search.to, search.sector->triangles[hit], search.margin)) arguments->valid[0] = 0;
}

double marginAt(Vec3 local) { return 5e-4 + 2e-6 * length(local); }

RTCRay rayOf(Vec3 origin, Vec3 direction, double reach) {
  RTCRay ray{};
  ray.org_x = narrow(origin.x);
  ray.org_y = narrow(origin.y);
  ray.org_z = narrow(origin.z);
  ray.dir_x = narrow(direction.x);
  ray.dir_y = narrow(direction.y);
  ray.dir_z = narrow(direction.z);
  ray.tfar = narrow(reach);
  ray.mask = ~0U;
  return ray;
}

/// The median of a sample of corners, which a sky box or a stray triangle does not drag away from the action.
/// Corners are picked by their coordinates and not by their numbers, so that an edit hardly ever moves it.
Vec3 middleOf(const Sector& sector, const std::vector<std::uint32_t>& triangles) {
  const std::uint64_t oneIn = std::bit_ceil(triangles.size() / 1024 + 1);
  std::vector<Vec3> sample{{}};
  for (const std::uint32_t i : triangles) {
    const Triangle& triangle = sector.triangles[i];
    const auto bits = std::bit_cast<std::uint64_t>(dot(triangle.a + triangle.b + triangle.c, {0.7548, 0.5698, 0.3821}));
    if ((bits * 0x9E3779B97F4A7C15U >> 32U & (oneIn - 1)) == 0) sample.push_back(triangle.a);
  }
  const auto median = [&](double Vec3::* axis) {
    const auto middle = sample.begin() + std::ssize(sample) / 2;
    std::ranges::nth_element(sample, middle, {}, axis);
    return std::round(*middle.*axis / 256) * 256;
  };
  return {median(&Vec3::x), median(&Vec3::y), median(&Vec3::z)};
}

void checkForError(RTCDevice device) {
  if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE) {
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw std::runtime_error("Embree failed with error " + std::to_string(error));
  }
}

std::vector<std::uint32_t> trianglesOf(const Sector& sector, const std::function<bool(const Object&)>& includes) {
  std::vector<bool> included;
  included.reserve(sector.objects.size());
  for (const Object& object : sector.objects) included.push_back(includes(object));
  std::vector<std::uint32_t> triangles;
  triangles.reserve(sector.triangles.size());
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (included[sector.triangles[i].object] && sector.triangles[i].hasArea()) triangles.push_back(i);
  }
  return triangles;
}

}  // namespace

Collision::Finder::Finder(const Sector& sector, const std::function<bool(const Object&)>& includes)
    : sector_(sector), device_(nullptr, rtcReleaseDevice), scene_(nullptr, rtcReleaseScene) {
  const std::vector<std::uint32_t> triangles = trianglesOf(sector, includes);
  parallelInvoke([&] { buildScene(triangles); }, [&] { index_ = TriangleIndex(sector, triangles); });
}

void Collision::Finder::buildScene(const std::vector<std::uint32_t>& triangles) {
  device_.reset(rtcNewDevice(kDeviceOptions));
  checkForError(device_.get());
  origin_ = middleOf(sector_, triangles);

  scene_.reset(rtcNewScene(device_.get()));
  // Without ROBUST, rays leak between triangles that share a side or a corner.
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_COMPACT | kFiltered);
  rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
  if (!triangles.empty()) {
    const std::size_t count = triangles.size() + 1;
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> mesh(
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* indices = static_cast<unsigned*>(
        rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
    checkForError(device_.get());
    Box3 bounds;
    // Triangles that share a corner are mostly near each other in the file, so a small table finds nearly all.
    std::array<unsigned, 4096> recent{};
    const auto add = [&](Vec3 corner) {
      const std::array rounded{narrow(corner.x), narrow(corner.y), narrow(corner.z)};
      const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(rounded);
      unsigned& known =
          recent[((bits[0] * 0x9E3779B1ULL + bits[1]) * 0x85EBCA77ULL + bits[2]) * 0x9E3779B97F4A7C15ULL >> 52U];
      if (corners_.empty() || corners_[known] != rounded) {
        known = static_cast<unsigned>(corners_.size());
        corners_.push_back(rounded);
        bounds.add(corner);
      }
      *indices++ = known;
    };
    for (const std::uint32_t i : triangles) {
      const Triangle& triangle = sector_.triangles[i];
      for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) add(corner - origin_);
    }
    height_ = bounds.size().z;
    // The quick builder halves each axis of the bounds in turn, and would slice a flat level into sheets as wide as
    // itself. A last triangle with no size, high above, makes the bounds as tall as they are wide.
    const Vec3 spacer = raised(bounds.lo, std::max({bounds.size().x, bounds.size().y, height_}));
    for (int corner = 0; corner < 3; ++corner) add(spacer);
    corners_.emplace_back();  // Embree reads 16 bytes at a time
    rtcSetSharedGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, corners_.data(), 0,
                               sizeof corners_[0], corners_.size() - 1);
    rtcSetGeometryBuildQuality(mesh.get(), RTC_BUILD_QUALITY_LOW);
    rtcCommitGeometry(mesh.get());
    rtcAttachGeometry(scene_.get(), mesh.get());
  }
  rtcCommitScene(scene_.get());
  checkForError(device_.get());
}

std::vector<RayHit> Collision::Finder::hitsAlong(Vec3 origin, Vec3 direction, double reach, double allWithin,
                                                 double tie) const {
  const Vec3 local = origin - origin_;
  const double rounding = 1e-4 + 1e-6 * length(local);
  std::vector<RayHit> hits;
  RaySearch search{{}, &sector_, &index_.triangles(), direction, &hits, allWithin + rounding, tie + rounding};
  RTCRayHit query{};
  query.ray = rayOf(local, direction, reach + rounding);
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  intersect(scene_.get(), search.context, recordHit, query);
  if (search.failure) std::rethrow_exception(search.failure);

  for (RayHit& hit : hits) {
    hit.distance =
        std::max(0.0, dot(sector_.triangles[hit.triangle].a - origin, hit.normal) / dot(hit.normal, direction));
  }
  std::erase_if(hits, [&](const RayHit& hit) { return hit.distance > reach; });
  std::ranges::sort(hits, {}, [](const RayHit& hit) { return std::tuple(hit.distance, hit.triangle); });
  return hits;
}

bool Collision::Finder::surelyBlocks(Vec3 from, Vec3 to) const {
  BlockSearch search{{}, &sector_, &index_.triangles(), from, to, marginAt(from - origin_)};
  RTCRay ray = rayOf(from - origin_, to - from, 1);
  occlude(scene_.get(), search.context, acceptIfSure, ray);
  return ray.tfar < 0;
}

}  // namespace navbake
