// The last kernel of a scan.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// In card memory, and zero between scans.
struct ScanCounts {
    std::uint32_t hits;
    std::uint32_t candidates;
};

struct PublishArgs {
    ScanCounts* counts;
    std::uint32_t* host_hit_count;
};

/// Gives the host the count of hits and clears the counts. A copy and a fill would do the same, but handing
/// the stream to the copy engine and back leaves the multiprocessors idle for longer.
KernelEntry<PublishArgs> publish_kernel();

}  // namespace ccminer
