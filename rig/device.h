// A device as the rig sees it: some facts, a way to make its back end, and perhaps sensors.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/backend.h"

namespace ccminer {

/// What is known before the device is used. A processor leaves the card's facts empty.
struct DeviceFacts {
    std::string label;             ///< "GPU #0" or "CPU"; two workers on one card share it
    std::string name;              ///< the model
    std::optional<int> gpu_index;  ///< CUDA's
    std::string pci_address;       ///< "0000:3b:00.0"
    int capability_major = 0;
    int capability_minor = 0;
    std::uint64_t memory_bytes = 0;
    /// This clock and the next are the rated ones, not the present ones.
    unsigned clock_mhz = 0;
    unsigned memory_clock_mhz = 0;
};

/// What the driver's management library says of a card. Whatever it does not tell stays empty.
struct SensorReading {
    std::optional<double> celsius;
    std::optional<double> watts;
    std::optional<double> watts_limit;
    std::optional<unsigned> fan_percent;
    std::optional<unsigned> clock_mhz;
    std::optional<unsigned> memory_clock_mhz;
    std::optional<unsigned> performance_state;

    std::optional<unsigned> nvml_index;
    unsigned vendor_id = 0;
    unsigned product_id = 0;
    std::string serial;
    std::string bios;
    std::string driver;
};

/// The rig calls this on a thread of its own, so it may be slow.
using SensorReader = std::function<SensorReading()>;

/// A thread that hangs in either function outlives the run, so both must own what they capture.
struct Device {
    DeviceFacts facts;
    /// Called on the worker's thread, at the start and again after each fault.
    std::function<std::unique_ptr<Backend>()> make_backend;
    SensorReader read_sensors;  ///< may be empty
};

}  // namespace ccminer
