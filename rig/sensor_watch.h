// The thread that reads one device's sensors and applies --max-temp. A slow driver holds up nothing else.
#pragma once

#include "rig/settings.h"
#include "rig/worker_feed.h"
#include "util/expendable_thread.h"

namespace ccminer {

[[nodiscard]] std::unique_ptr<ExpendableThread> watch_sensors(SensorReader read, WorkerContext context,
                                                              const RigSettings& settings);

}  // namespace ccminer
