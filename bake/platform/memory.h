#pragma once

namespace navbake {

/// Keeps a few megabytes of freed memory for the next stage, since fresh pages are slow. For the start of the program.
void reuseFreedMemory();

/// Hands the heap's free pages back to the system, if there are many. The allocator would keep them, though it cannot
/// use them for a long list.
void releaseFreeMemory();

}  // namespace navbake
