// The thread that reads one device's sensors and applies --max-temp. A slow driver holds up nothing else.
#pragma once

#include "miner/expendable_thread.h"
#include "miner/settings.h"
#include "miner/worker_feed.h"

namespace ccminer {

[[nodiscard]] std::unique_ptr<ExpendableThread> watch_sensors(SensorReader read, Post post,
                                                              const RigSettings& settings);

}  // namespace ccminer
