// The last kernel of a scan.
#pragma once

#include "device/scan_args.h"

namespace ccminer {

/// In card memory, and zero between scans.
struct ScanCounts {
    std::uint32_t hits;
    std::uint32_t candidates;
    std::uint32_t first_candidate;  ///< as in ScanArgs
};

struct PublishArgs {
    ScanCounts* counts;
    ScanCounts* host_copy;
};

/// Gives the host the counts and clears them. A copy and a fill would do the same, but handing
/// the stream to the copy engine and back leaves the multiprocessors idle for longer.
KernelEntry<PublishArgs> publish_kernel();

}  // namespace ccminer
