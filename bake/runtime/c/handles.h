// What lies behind the C interface's handles, and what all of its functions share.
#pragma once

#include "bake/runtime/c/navbake.h"
#include "bake/runtime/crowd.h"
#include "bake/runtime/planner.h"

// NOLINTBEGIN(readability-identifier-naming): C names them
struct navbake_graph {
  std::shared_ptr<navbake::NavGraph> graph;
};

struct navbake_actor {
  navbake::Actor actor;
};

struct navbake_planner {
  std::shared_ptr<const navbake::NavGraph> graph;
  navbake::Planner planner;
  navbake::PathRequest request;
  std::vector<navbake_vec3> points;
  std::vector<navbake_step> steps;
  bool isSearching = false;
};

struct navbake_crowd {
  std::shared_ptr<const navbake::NavGraph> graph;
  navbake::Crowd crowd;
  std::vector<navbake_event> events;  // copied, since an edge goes with its tile
};
// NOLINTEND(readability-identifier-naming)

namespace navbake::c {

/// The runtime throws only for want of memory.
template <class Value, class Work>
Value orIfOutOfMemory([[maybe_unused]] Value otherwise, Work work) noexcept {
#ifdef __cpp_exceptions
  try {
    return work();
  } catch (...) {
    return otherwise;
  }
#else
  return work();
#endif
}

/// Does the work if none of the pointers is null.
template <class Work>
std::int32_t given(std::initializer_list<const void*> pointers, Work work) noexcept {
  if (std::ranges::count(pointers, nullptr) > 0) return NAVBAKE_BAD_ARGUMENT;
  return orIfOutOfMemory<std::int32_t>(NAVBAKE_OUT_OF_MEMORY, [&] { return static_cast<std::int32_t>(work()); });
}

inline Vec3 pointOf(const navbake_vec3* point) { return {point->x, point->y, point->z}; }
inline PathEnd endOf(const navbake_vec3* point) { return {pointOf(point), {}}; }
inline navbake_vec3 inC(Vec3 point) { return {point.x, point.y, point.z}; }
inline Actor actorOf(const navbake_actor* actor) { return actor == nullptr ? Actor() : actor->actor; }
inline const char* orEmpty(const char* text) { return text == nullptr ? "" : text; }
/// A negative id becomes one that is never given out.
inline std::uint32_t idOf(std::int32_t id) { return static_cast<std::uint32_t>(id); }
inline std::int32_t idIn(const Result<std::uint32_t>& added) {
  return added ? static_cast<std::int32_t>(*added) : NAVBAKE_BAD_ARGUMENT;
}

inline navbake_step stepOf(const Edge& edge) {
  navbake_step step{.type = static_cast<std::int32_t>(edge.type), .object = "", .kind = ""};
  if (!edge.action) return step;
  step.object = edge.action->object.c_str();
  step.kind = edge.action->kind.c_str();
  const Launch launch = edge.action->launch.value_or(Launch{});
  step.launch = inC(launch.velocity);
  step.seconds = launch.time;
  return step;
}

}  // namespace navbake::c
