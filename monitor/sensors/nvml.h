// Temperature, power and clocks from NVIDIA's management library, which is optional and only read.
#pragma once

#include <string>

#include "rig/device.h"

namespace ccminer {

/// For Device::read_sensors. The library is loaded by the first reading; without it, readings are empty.
[[nodiscard]] SensorReader nvml_sensors(const std::string& pci_address,
                                        const std::string& library = "libnvidia-ml.so.1");

}  // namespace ccminer
