#include "monitor/sensors/nvml.h"

#include <dlfcn.h>

#include <array>

#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

// These declare the part of NVML's stable interface that is used here, so that the build needs none of its
// files.
using NvmlHandle = void*;
constexpr int kNvmlSuccess = 0;
constexpr int kNvmlGpuSensor = 0;
constexpr int kNvmlGraphicsClock = 0;
constexpr int kNvmlMemoryClock = 2;
constexpr unsigned kNvmlSlowestState = 15;

struct NvmlPciInfo {
    std::array<char, 16> legacy_address;
    unsigned domain;
    unsigned bus;
    unsigned device;
    unsigned product_and_vendor;
    unsigned subsystem;
    std::array<char, 32> address;
};

class NvmlCard {
public:
    NvmlCard(std::string pci_address, std::string library)
        : pci_address_(std::move(pci_address)), library_name_(std::move(library)) {}

    SensorReading operator()() {
        if (!has_tried_) open();
        SensorReading reading = identity_;
        if (card_ == nullptr) return reading;
        if (const auto celsius = number("nvmlDeviceGetTemperature", kNvmlGpuSensor))
            reading.celsius = *celsius;
        if (const auto milliwatts = number("nvmlDeviceGetPowerUsage")) reading.watts = *milliwatts / 1e3;
        if (const auto milliwatts = number("nvmlDeviceGetEnforcedPowerLimit"))
            reading.watts_limit = *milliwatts / 1e3;
        reading.fan_percent = number("nvmlDeviceGetFanSpeed");
        reading.clock_mhz = number("nvmlDeviceGetClockInfo", kNvmlGraphicsClock);
        reading.memory_clock_mhz = number("nvmlDeviceGetClockInfo", kNvmlMemoryClock);
        const std::optional<unsigned> state = number("nvmlDeviceGetPerformanceState");
        if (state <= kNvmlSlowestState) reading.performance_state = state;
        return reading;
    }

private:
    /// The library is never shut down or unloaded: another card's thread may be stuck inside it.
    void open() {
        has_tried_ = true;
        library_ = dlopen(library_name_.c_str(), RTLD_NOW | RTLD_LOCAL);
        NvmlHandle card = nullptr;
        if (library_ == nullptr || !call("nvmlInit_v2") ||
            !call("nvmlDeviceGetHandleByPciBusId_v2", pci_address_.c_str(), &card)) {
            log::info("No temperature or power for the card at {}: {} {}", pci_address_, library_name_,
                      library_ == nullptr ? "cannot be loaded" : "does not find it");
            return;
        }
        card_ = card;
        identity_.nvml_index = number("nvmlDeviceGetIndex");
        identity_.serial = text("nvmlDeviceGetSerial", card_);
        identity_.bios = text("nvmlDeviceGetVbiosVersion", card_);
        identity_.driver = text("nvmlSystemGetDriverVersion");
        if (NvmlPciInfo pci{}; call("nvmlDeviceGetPciInfo_v3", card_, &pci)) {
            identity_.vendor_id = pci.product_and_vendor & 0xffff;
            identity_.product_id = pci.product_and_vendor >> 16;
        }
    }

    /// Calls an NVML function by name. Returns false if it fails, or if an old driver does not have it.
    template <class... Arguments>
    [[nodiscard]] bool call(const char* name, Arguments... arguments) const {
        const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name));
        return function != nullptr && function(arguments...) == kNvmlSuccess;
    }

    template <class... Arguments>
    [[nodiscard]] std::optional<unsigned> number(const char* name, Arguments... arguments) const {
        unsigned value = 0;
        return call(name, card_, arguments..., &value) ? std::optional(value) : std::nullopt;
    }

    template <class... Arguments>
    [[nodiscard]] std::string text(const char* name, Arguments... arguments) const {
        constexpr unsigned kSize = 96;
        std::array<char, kSize + 1> buffer{};
        return call(name, arguments..., buffer.data(), kSize) ? printable(buffer.data()) : "";
    }

    std::string pci_address_;
    std::string library_name_;
    bool has_tried_ = false;
    void* library_ = nullptr;
    NvmlHandle card_ = nullptr;
    SensorReading identity_;
};

}  // namespace

SensorReader nvml_sensors(const std::string& pci_address, const std::string& library) {
    return NvmlCard(pci_address, library);
}

}  // namespace ccminer
