// --max-diff and --max-rate: all devices rest while the network is too hard to be worth the power.
#pragma once

#include <mutex>
#include <string>

#include "miner/dispatcher.h"
#include "miner/settings.h"
#include "rig/pause_switch.h"

namespace ccminer {

/// Any thread may call.
class NetworkLimits {
public:
    NetworkLimits(const MinerSettings& settings, MiningDispatcher& dispatcher)
        : dispatcher_(dispatcher), difficulty_(settings.network_difficulty), rate_(settings.network_rate) {}

    void observe_difficulty(double difficulty);
    /// Nothing from a pool, which does not tell.
    void observe_rate(std::optional<double> hashes_per_second);

    /// Empty while the devices may work.
    [[nodiscard]] std::string pause_reason() const;

private:
    void observe(PauseSwitch& limit, double figure, std::string_view name, std::string (*text)(double));

    MiningDispatcher& dispatcher_;
    mutable std::mutex mutex_;
    PauseSwitch difficulty_;
    PauseSwitch rate_;
};

}  // namespace ccminer
