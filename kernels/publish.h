// The last kernel of a scan, which passes the scan's counts to the host.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// The counters that a scan's kernels update. They lie in the card's memory, and are zero between scans.
struct ScanCounts {
    std::uint32_t hits;
    std::uint32_t candidates;
    std::uint32_t first_candidate;  ///< as in ScanArgs
};

struct PublishArgs {
    ScanCounts* counts;
    ScanCounts* host_copy;  ///< in pinned memory
};

/// Returns the kernel that copies the counts to the host and clears them. cudaMemcpyAsync and cudaMemsetAsync
/// would do the same, but handing the stream to the copy engine and back leaves the multiprocessors idle for
/// longer.
KernelEntry<PublishArgs> publish_kernel();

}  // namespace ccminer
