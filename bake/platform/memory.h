#pragma once

namespace navbake {

/// Hands the heap's free pages back to the system, if there are many. The allocator would keep them, though it cannot
/// use them for a long list.
void releaseFreeMemory();

}  // namespace navbake
