// -d: from its items to devices that can hash.
#pragma once

#include "cli/settings.h"
#include "gpu/gpu.h"
#include "rig/device.h"

namespace ccminer {

/// One item of -d, with its own items of the other lists.
struct ChosenDevice {
    std::optional<GpuInfo> gpu;  ///< the CPU if empty
    GpuOptions gpu_options;
    CpuOptions cpu_options;

    [[nodiscard]] DeviceFacts facts() const;
    [[nodiscard]] std::unique_ptr<Backend> make_backend() const;
    /// Throws the Error that preparing for the function would throw now for lack of memory.
    void check_fit(const Pow& pow) const;
};

/// What the choice depends on besides the cards.
struct HostProbes {
    /// Reads a card's sensors once.
    std::function<SensorReading(const GpuInfo&)> read_sensors;
    /// The cards are Windows' own, seen from WSL 2. Its driver cannot map the host's memory as one block.
    bool is_wsl = false;
};

[[nodiscard]] HostProbes this_host();

/// Logs what the user should know of the choice. Calls `inventory` only if -d asks for more than the CPU.
/// Throws Error if there is no such device, or if a temperature limit could not be enforced.
[[nodiscard]] std::vector<ChosenDevice> choose_devices(
    const Settings& settings, const std::function<GpuInventory()>& inventory = find_gpus,
    const HostProbes& host = this_host());

/// The GPUs among the devices, each once, as its only worker.
[[nodiscard]] std::vector<ChosenDevice> distinct_gpus(std::span<const ChosenDevice> chosen);

[[nodiscard]] std::vector<Device> make_devices(std::span<const ChosenDevice> chosen);

/// Says that the clock and power options were not applied, and which commands would apply them.
void log_card_settings(std::span<const CardSetting> settings, std::span<const ChosenDevice> chosen);

}  // namespace ccminer
