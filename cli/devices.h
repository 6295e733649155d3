// Turns the items of -d into the devices that hash.
#pragma once

#include "cli/settings.h"
#include "gpu/gpu.h"
#include "rig/device.h"

namespace ccminer {

/// One device that -d has chosen, with its items of the per-device lists such as -l.
struct ChosenDevice {
    std::optional<GpuInfo> gpu;  ///< `std::nullopt` if the device is the CPU.
    GpuOptions gpu_options;
    CpuOptions cpu_options;

    [[nodiscard]] DeviceFacts facts() const;
    [[nodiscard]] std::unique_ptr<Backend> make_backend() const;
    /// Throws Error if the device lacks the memory for this function. Nothing is allocated.
    void check_fit(const Pow& pow) const;
};

/// What choose_devices() needs to know about the machine besides its cards. Tests substitute their own.
struct HostProbes {
    /// Reads a card's sensors once.
    std::function<SensorReading(const GpuInfo&)> read_sensors;
    /// Whether the program runs under WSL 2, whose driver cannot map the host's memory as one block.
    bool is_wsl = false;
};

[[nodiscard]] HostProbes this_host();

/// Returns the devices that -d names, or else every GPU, and logs which options have no effect on them. Calls
/// `inventory` only if a GPU may be needed. Throws Error if a device does not exist, or if a temperature
/// limit cannot be enforced.
[[nodiscard]] std::vector<ChosenDevice> choose_devices(
    const Settings& settings, const std::function<GpuInventory()>& inventory = find_gpus,
    const HostProbes& host = this_host());

/// Returns each chosen GPU once, with options that give it a single worker.
[[nodiscard]] std::vector<ChosenDevice> distinct_gpus(std::span<const ChosenDevice> chosen);

/// Returns the devices in the form that the rig takes.
[[nodiscard]] std::vector<Device> make_devices(std::span<const ChosenDevice> chosen);

/// Logs that the clock and power options were not applied, and which nvidia-smi commands would apply them.
void log_card_settings(std::span<const CardSetting> settings, std::span<const ChosenDevice> chosen);

}  // namespace ccminer
