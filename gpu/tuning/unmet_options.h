// Tells the user where a config does not do what the options seem to ask for.
#pragma once

#include "gpu/card.h"

namespace ccminer {

void explain_unmet_options(const GpuInfo& gpu, const Planner& planner, const LaunchConfig& config,
                           const ScanSettings& settings);

}  // namespace ccminer
