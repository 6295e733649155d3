// --scan: every hit in a range of one header's nonces.
#pragma once

#include <vector>

#include "miner/device.h"
#include "miner/settings.h"

namespace ccminer {

struct ScanRequest {
    Pow pow;
    Header header;
    Target target;
    NonceRange nonces{0, kNonceCount};
    bool first_only = false;  ///< stop at the lowest hit
    WatchdogSettings watchdog;
};

/// Calls `on_hit` on this thread for each hit, ascending, once the reference has confirmed it; what `on_hit`
/// throws ends the scan. Throws a device's Error if one fails or is wrong, and Interrupted after `stop`.
void scan_nonces(std::vector<Device> devices, const ScanRequest& request,
                 const std::function<void(std::uint32_t nonce)>& on_hit, const std::stop_token& stop);

}  // namespace ccminer
