// A stand-in for NVML with one card, at 0000:3b:00.0. Like a server card it has no fan, and like an old
// driver it lacks a function (nvmlDeviceGetSerial).
#include <cstdio>
#include <cstring>

namespace {

constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;
constexpr unsigned kCardIndex = 2;

int give(unsigned* out, unsigned value) {
    *out = value;
    return 0;
}

int give(char* out, unsigned size, const char* text) {
    std::snprintf(out, size, "%s", text);
    return 0;
}

}  // namespace

// clang-format off
extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, const void** card) {
    *card = &kCardIndex;
    return std::strcmp(address, "0000:3b:00.0") == 0 ? 0 : kNotFound;
}

int nvmlDeviceGetIndex(const void* card, unsigned* out) { return give(out, *static_cast<const unsigned*>(card)); }
int nvmlDeviceGetTemperature(void*, int sensor, unsigned* out) { return sensor == 0 ? give(out, 64) : kNotSupported; }
int nvmlDeviceGetPowerUsage(void*, unsigned* out) { return give(out, 512500); }
int nvmlDeviceGetEnforcedPowerLimit(void*, unsigned* out) { return give(out, 700000); }
int nvmlDeviceGetFanSpeed(void*, unsigned*) { return kNotSupported; }
int nvmlDeviceGetClockInfo(void*, int clock, unsigned* out) { return give(out, clock == 2 ? 2619 : 1980); }
int nvmlDeviceGetPerformanceState(void*, unsigned* out) { return give(out, 0); }
int nvmlDeviceGetPciInfo_v3(void*, unsigned* words) { return give(&words[7], 0x233010de); }
int nvmlDeviceGetVbiosVersion(void*, char* out, unsigned size) { return give(out, size, "96.00.74.00.01"); }
int nvmlSystemGetDriverVersion(char* out, unsigned size) { return give(out, size, "580.65.06"); }

}
// clang-format on
