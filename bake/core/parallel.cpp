#include "bake/core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace navbake {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count == 1) {
    job(0);
  } else {
    tbb::parallel_for(std::size_t{0}, count, job);
  }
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
