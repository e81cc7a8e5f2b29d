#include "bake/cli/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>

namespace navbake {

void tuneHeap() {
#ifdef __GLIBC__
  // Stages free and take large blocks in turn. Handing each back to the system costs a page fault for every reuse.
  ::mallopt(M_MMAP_MAX, 0);
  ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
  // Page faults take a tenth of a small bake, so the start of the heap is set up for large pages.
  constexpr std::size_t kStart = 30U << 20U;
  void* start = std::aligned_alloc(4096, kStart);
  if (start != nullptr) ::madvise(start, kStart, MADV_HUGEPAGE);
  std::free(start);
#endif
}

}  // namespace navbake
