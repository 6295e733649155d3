// --max-diff and --max-rate: all devices pause while the network's difficulty or hash rate is too high.
#pragma once

#include <mutex>
#include <string>

#include "miner/dispatcher.h"
#include "miner/settings.h"
#include "rig/pause_switch.h"

namespace ccminer {

/// Any thread may call the methods.
class NetworkLimits {
public:
    NetworkLimits(const MinerSettings& settings, MiningDispatcher& dispatcher)
        : dispatcher_(dispatcher), difficulty_(settings.network_difficulty), rate_(settings.network_rate) {}

    void observe_difficulty(double difficulty);
    /// Pass std::nullopt for a pool, which does not report the rate. That counts as a rate of 0.
    void observe_rate(std::optional<double> hashes_per_second);

    /// Returns why the devices are paused, or an empty text while they may work.
    [[nodiscard]] std::string pause_reason() const;

private:
    void observe(PauseSwitch& limit, double figure, std::string_view name, std::string (*text)(double));

    MiningDispatcher& dispatcher_;
    mutable std::mutex mutex_;
    PauseSwitch difficulty_;
    PauseSwitch rate_;
};

}  // namespace ccminer
