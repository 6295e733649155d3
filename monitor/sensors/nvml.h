// Reads temperature, power and clocks from NVML, NVIDIA's management library. The library is optional, and no
// setting of a card is ever changed.
#pragma once

#include <string>

#include "rig/device.h"

namespace ccminer {

/// Returns a reader for Device::read_sensors. Its first reading loads the library. If that fails, all its
/// readings are empty.
[[nodiscard]] SensorReader nvml_sensors(const std::string& pci_address,
                                        const std::string& library = "libnvidia-ml.so.1");

}  // namespace ccminer
