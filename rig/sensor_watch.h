// The thread that reads one device's sensors and applies its temperature limit. A slow driver holds up
// nothing else. A card with a limit rests while it is too hot, and also while its temperature is not known.
#pragma once

#include "rig/settings.h"
#include "rig/worker_feed.h"
#include "util/expendable_thread.h"

namespace ccminer {

[[nodiscard]] std::unique_ptr<ExpendableThread> watch_sensors(SensorReader read, WorkerContext context,
                                                              const RigSettings& settings);

}  // namespace ccminer
