// Work on all cores. Job i writes only slot i, so results never depend on the number of threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "bake/core/lists.h"

namespace navbake {

/// Calls job(i) for each i below `count`, in any order. Calls may nest. An exception reaches the caller, and a call
/// that returns has done every job.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job);

/// As parallelFor, but the jobs are begun in order. For a few long ones.
void parallelInTurn(std::size_t count, const std::function<void(std::size_t)>& job);

/// As parallelInTurn, for jobs that need scratch space. It calls job(i, lane). No two jobs of a lane run at once, and
/// lanes are numbered below both `count` and threadCount().
void parallelInLanes(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job);
std::size_t threadCount();

/// Calls the functions at once.
template <class... Jobs>
void parallelInvoke(Jobs... jobs) {
  const std::array<std::function<void()>, sizeof...(Jobs)> all{jobs...};
  parallelFor(all.size(), [&](std::size_t i) { all[i](); });
}

/// Runs `work` with its parallel loops spread over `threads` threads; 0 means one for each core.
void runWithThreads(int threads, const std::function<void()>& work);

/// The results of job(0), job(1) and so on. The result type must not be bool, whose slots share bytes.
template <class Job>
auto parallelMap(std::size_t count, Job job) {
  std::vector<decltype(job(count))> results(count);
  parallelFor(count, [&](std::size_t i) { results[i] = job(i); });
  return results;
}

/// Calls job(i, out) for each i below `count`, and returns all that the jobs appended to `out`, in the order of i.
template <class T, class Job>
std::vector<T> parallelCollect(std::size_t count, Job job) {
  constexpr std::size_t kBatch = 32;  // jobs that share one list, to save allocations
  return concatenated(parallelMap((count + kBatch - 1) / kBatch, [&](std::size_t batch) {
    std::vector<T> out;
    for (std::size_t i = batch * kBatch; i < count && i < (batch + 1) * kBatch; ++i) job(i, out);
    return out;
  }));
}

}  // namespace navbake
