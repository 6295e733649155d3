// A snapshot of a run, for the log's table and the monitors. Rates are in hashes a second.
#pragma once

#include <string_view>
#include <vector>

#include "core/pool_control.h"
#include "core/work_source.h"
#include "miner/device.h"

namespace ccminer {

struct ShareCounts {
    std::uint64_t accepted = 0;
    std::uint64_t rejected = 0;  ///< without the stale ones
    std::uint64_t stale = 0;
    std::uint64_t dropped = 0;
    std::uint64_t blocks = 0;  ///< among the accepted

    [[nodiscard]] std::uint64_t refused() const { return rejected + stale; }
    [[nodiscard]] std::uint64_t answered() const { return accepted + refused(); }
};

enum class DeviceState { waiting, preparing, hashing, cooling, restarting, disabled };

[[nodiscard]] std::string_view to_string(DeviceState state);
[[nodiscard]] std::string_view to_string(Verdict::Outcome outcome);

/// A finished task.
struct TaskRecord {
    std::uint64_t serial = 0;  ///< among its device's
    std::int64_t unix_time = 0;
    std::string job;
    std::uint64_t height = 0;
    double difficulty = 0;
    NonceRange nonces;
    std::uint64_t hits = 0;
    double rate = 0;  ///< the device's, at that time
};

struct DeviceStats {
    DeviceFacts facts;
    DeviceState state = DeviceState::waiting;
    std::string last_error;
    std::optional<BackendSetup> setup;  ///< once it has been prepared
    SensorReading sensors;
    double rate = 0;
    std::uint64_t hashes = 0;
    std::uint64_t hits = 0;             ///< that the reference confirmed
    std::uint64_t hardware_errors = 0;  ///< hits that it did not
    std::uint64_t faults = 0;           ///< failures and hangs
    ShareCounts shares;
    std::vector<TaskRecord> recent_tasks;  ///< newest first

    [[nodiscard]] std::optional<double> hashes_per_joule() const;
};

struct JobStats {
    std::string id;
    std::uint64_t height = 0;
    double difficulty = 0;  ///< on the pool's scale
    double network_difficulty = 0;
};

struct PoolStats {
    PoolStatus status;
    std::optional<JobStats> job;  ///< its latest
    ShareCounts shares;
    double accepted_difficulty = 0;  ///< the sum, on the pool's scale
    double best_share = 0;           ///< on the network's scale
    double waiting_seconds = 0;
    Bytes extranonce2;  ///< of its latest share, as are the next two
    std::chrono::milliseconds round_trip{};
    std::optional<double> seconds_since_share;
};

struct ShareRecord {
    std::int64_t unix_time = 0;
    std::string device;
    std::size_t pool = 0;
    double difficulty = 0;  ///< that its digest reached, on the network's scale
    bool is_block = false;
    Verdict verdict;
};

struct RateSample {
    std::int64_t unix_time = 0;
    double rate = 0;
};

struct Stats {
    std::string algorithm;   ///< a name from the algorithm table; empty before the first job
    std::optional<Pow> pow;  ///< likewise
    std::int64_t unix_time = 0;
    double uptime_seconds = 0;
    bool has_work = false;
    std::string pause_reason;    ///< empty unless --max-diff or --max-rate holds all devices back
    double waiting_seconds = 0;  ///< spent so
    std::vector<DeviceStats> devices;
    std::vector<RateSample> history;  ///< of the total rate, oldest first

    std::vector<PoolStats> pools;  ///< none in a benchmark
    std::size_t active_pool = 0;
    ShareCounts shares;
    double accepted_hashes = 0;              ///< the work that the accepted shares stand for, on average
    std::vector<ShareRecord> recent_shares;  ///< newest first

    [[nodiscard]] double rate() const;
    /// Of the cards that tell, each counted once.
    [[nodiscard]] std::optional<double> watts() const;
    /// Null if there is none.
    [[nodiscard]] const PoolStats* pool() const {
        return active_pool < pools.size() ? &pools[active_pool] : nullptr;
    }
};

}  // namespace ccminer
