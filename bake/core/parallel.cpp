#include "bake/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace navbake {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count == 1) {
    job(0);
    return;
  }
#ifdef __SANITIZE_THREAD__
  // The thread sanitizer cannot see how a stock oneTBB orders its threads, so it is given plain ones.
  const auto takeHalf = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += 2) job(i);
  };
  auto odd = std::async(std::launch::async, takeHalf, 1);
  takeHalf(0);
  odd.get();
#else
  // Otherwise an exception in a job of an outer loop would cancel this one, which would return as if it had finished.
  tbb::task_group_context isolated(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, job, isolated);
#endif
}

std::size_t threadCount() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void parallelInTurn(std::size_t count, const std::function<void(std::size_t)>& job) {
  parallelInLanes(count, [&](std::size_t i, std::size_t /*lane*/) { job(i); });
}

void parallelInLanes(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  parallelFor(std::min(count, threadCount()), [&](std::size_t lane) {
    try {
      for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) job(i, lane);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void runWithThreads(int threads, const std::function<void()>& work) {
  if (threads <= 0) {
    work();
    return;
  }
  // The limit also binds Embree, which builds in an arena of its own.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

}  // namespace navbake
