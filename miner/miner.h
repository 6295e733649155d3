// Mining: jobs from a work source go to the devices, and their rechecked hits go back as shares.
#pragma once

#include <vector>

#include "core/work_source.h"
#include "miner/settings.h"
#include "rig/device.h"
#include "rig/stats.h"

namespace ccminer {

class Miner {
public:
    /// `source` and `pools` must outlive the miner, and `pools` may be null. The constructor starts no
    /// thread.
    Miner(std::vector<Device> devices, WorkSource& source, PoolControl* pools, const MinerSettings& settings);
    ~Miner();

    /// Mines until a limit is reached, the source ends or `stop` is requested. After a stop it returns within
    /// a second. Call it only once, and check any_thread_abandoned() afterwards.
    ///
    /// It throws the source's Error if the source gives up, a device's Error if no device ever started, and
    /// an Error with ExitCode::watchdog if only a new process can help.
    void run(const std::stop_token& stop);
    /// Any thread may call this at any time.
    [[nodiscard]] Stats stats() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace ccminer
