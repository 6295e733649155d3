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
    /// `source` and `pools` (which may be null) must outlive the miner. Starts no thread.
    Miner(std::vector<Device> devices, WorkSource& source, PoolControl* pools, const MinerSettings& settings);
    ~Miner();

    /// Call it once. Mines until a limit is reached, the source ends, or `stop` (then it returns within a
    /// second). Throws the source's Error; a device's, if none ever started; and one with ExitCode::watchdog
    /// when only a new process can help. Afterwards, ask any_thread_abandoned().
    void run(const std::stop_token& stop);
    /// From any thread, at any time.
    [[nodiscard]] Stats stats() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace ccminer
