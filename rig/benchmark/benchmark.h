// --benchmark: mining without a pool, timed by the wall clock.
#pragma once

#include <vector>

#include "rig/benchmark/workload.h"
#include "rig/device.h"
#include "rig/settings.h"
#include "rig/stats.h"

namespace ccminer {

struct BenchmarkSettings {
    RigSettings rig;
    std::string algorithm;  ///< its name, for the monitors
    Pow pow;
    Workload workload;
    std::optional<Seconds> time_limit;  ///< without one it runs until it is stopped
};

struct BenchmarkResult {
    struct PerDevice {
        std::string label;
        std::string name;
        BackendSetup setup;
        std::uint64_t hashes = 0;
        double hashes_per_second = 0;
        std::optional<double> watts;  ///< the mean over the run
    };

    double hashes_per_second = 0;  ///< hashes / seconds
    std::uint64_t hashes = 0;      ///< of finished tasks
    double seconds = 0;            ///< from when every device was ready to the end of the last finished task
    std::uint64_t hits_verified = 0;
    std::uint64_t hardware_errors = 0;
    bool stopped = false;  ///< by the stop token, not by the time limit
    std::vector<PerDevice> devices;
};

class Benchmark {
public:
    Benchmark(std::vector<Device> devices, const BenchmarkSettings& settings);
    ~Benchmark();

    /// Runs the benchmark, which can be done only once. It logs the "Total:" lines and, at the end,
    /// "Benchmark:". Throws a device's Error if one fails, and Interrupted if `stop` comes before any task
    /// has finished.
    [[nodiscard]] BenchmarkResult run(const std::stop_token& stop);
    /// Any thread may call this, at any time.
    [[nodiscard]] Stats stats() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace ccminer
