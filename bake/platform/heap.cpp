#include "bake/platform/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdlib>

namespace navbake {

void tuneHeap() {
#ifdef __GLIBC__
  // Stages free and take large blocks in turn. Handing each back to the system costs a page fault for every reuse.
  ::mallopt(M_MMAP_MAX, 0);
  ::mallopt(M_TRIM_THRESHOLD, -1);
  // Page faults take a tenth of a small bake, and a third of a cached one, so the heap is set up for large pages.
  // That takes addresses and no memory, but where addresses are rationed, other threads need their share.
  const auto isUnlimited = [](auto resource) {
    rlimit limit{};
    return ::getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
  };
  const std::size_t size = std::size_t{isUnlimited(RLIMIT_AS) && isUnlimited(RLIMIT_DATA) ? 3000U : 30U} << 20U;
  void* start = std::aligned_alloc(4096, size);
  if (start != nullptr) ::madvise(start, size, MADV_HUGEPAGE);
  std::free(start);
#endif
}

}  // namespace navbake
