#include "bake/platform/memory.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace navbake {

void reuseFreedMemory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): glibc takes a lock
  mallopt(M_TOP_PAD, 4 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void releaseFreeMemory() {
#ifdef __GLIBC__
  constexpr std::size_t kWorthReleasing = 24U << 20U;  // bytes
  if (mallinfo2().fordblks < kWorthReleasing) return;
  // In a process so large, long lists are better mapped apart, so that each is handed back as it is freed.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe): glibc takes a lock
  mallopt(M_TRIM_THRESHOLD, 4 << 20);  // NOLINT(concurrency-mt-unsafe)
  malloc_trim(0);
#endif
}

}  // namespace navbake
