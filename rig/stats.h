// A snapshot of a run, for the log's table and the monitors. Rates are in hashes a second.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/pool_control.h"
#include "core/work_source.h"
#include "rig/device.h"
#include "util/instant.h"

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
    double difficulty = 0;  ///< the network's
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
    /// How often new jobs have cut its tasks short since it was prepared or finished one, and for how long.
    unsigned cuts_in_a_row = 0;
    Seconds since_first_cut{0};
    ShareCounts shares;
    std::vector<TaskRecord> recent_tasks;  ///< newest first

    [[nodiscard]] std::optional<double> hashes_per_joule() const;
};

struct JobStats {
    std::string id;
    std::uint64_t height = 0;
    double difficulty = 0;  ///< on the pool's scale
    double network_difficulty = 0;
    double block_difficulty = 0;  ///< the network's again, but on the pool's scale
    double hashes_per_share = 0;  ///< on average, as is the next; 0 if unknown
    double hashes_per_block = 0;
};

/// Refused shares by the pool's own words, in lower case and with # for numbers and job ids.
using RejectCounts = std::map<std::string, std::uint64_t>;

/// What has happened at a pool since it last accepted a share.
struct DrySpell {
    Seconds mining_time{0};      ///< from the end of the first launch, before which there is nothing to send
    double expected_shares = 0;  ///< from the hashes of that time
    std::uint64_t submitted = 0;
    std::uint64_t refused = 0;
    std::uint64_t dropped = 0;
    std::string last_reason;
};

/// The recent hashes, as the shares that they should have earned and those that they did. Old ones fade, and
/// the very latest are left out, since their shares may still be on their way.
struct ShareYield {
    double expected = 0;
    double accepted = 0;
};

struct PoolStats {
    PoolStatus status;
    std::optional<JobStats> job;  ///< its latest
    ShareCounts shares;
    double accepted_difficulty = 0;  ///< the sum, on the pool's scale
    double best_share = 0;           ///< on the network's scale
    double best_share_on_pool_scale = 0;
    RejectCounts rejects;
    DrySpell dry_spell;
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
    double difficulty_on_pool_scale = 0;
    double job_difficulty = 0;  ///< that it had to reach, on the same scale
};

struct RateSample {
    std::int64_t unix_time = 0;
    double rate = 0;
};

/// What a search shows of itself. The monitors have no login, so it holds no salt and no nonce.
struct SearchStats {
    std::string command;  ///< such as "create2"
    std::string goal;     ///< in the words of the log: "starts with c0ffee"
    std::uint64_t tries = 0;
    /// The mean time to the next result at the present rate, once that has been measured.
    std::optional<double> expected_seconds;
    double chance_so_far = 0;  ///< that the tries since the last result would have given another
    std::uint64_t found = 0;
    std::vector<std::string> recent_results;  ///< addresses or digests, newest first
    bool is_finished = false;
};

enum class Activity { mining, benchmark, search };

struct Stats {
    Activity activity = Activity::mining;
    std::optional<SearchStats> search;  ///< only in a search
    std::string rig_name;
    std::string algorithm;   ///< a name from the algorithm table; empty before the first job
    std::optional<Pow> pow;  ///< likewise
    std::int64_t unix_time = 0;
    double uptime_seconds = 0;
    bool has_work = false;
    std::string pause_reason;    ///< empty unless --max-diff or --max-rate holds all devices back
    double waiting_seconds = 0;  ///< spent so
    Seconds idle_time{0};        ///< for which no device has hashed, tuned or been told to rest
    std::vector<DeviceStats> devices;
    std::vector<RateSample> history;  ///< of the total rate, oldest first

    std::vector<PoolStats> pools;  ///< none in a benchmark
    std::size_t active_pool = 0;
    ShareCounts shares;
    double accepted_hashes = 0;  ///< the work that the accepted shares stand for, on average
    double expected_shares = 0;  ///< that all hashes so far hold, on average
    ShareYield yield;
    std::optional<double> seconds_since_accepted;
    std::vector<ShareRecord> recent_shares;  ///< newest first

    [[nodiscard]] double rate() const;
    [[nodiscard]] std::uint64_t hashes() const;
    [[nodiscard]] std::uint64_t hardware_errors() const;
    /// Of the cards that tell, each counted once.
    [[nodiscard]] std::optional<double> watts() const;
    /// Whether the rate is worth quoting: there is one, and no device is still to add its own.
    [[nodiscard]] bool rate_has_settled() const;
    /// The mean wait at the present rate and job. Nothing without either.
    [[nodiscard]] std::optional<double> seconds_per_share() const;
    [[nodiscard]] std::optional<double> seconds_per_block() const;
    /// Of all pools.
    [[nodiscard]] RejectCounts rejects() const;
    /// Null if there is none.
    [[nodiscard]] const PoolStats* pool() const {
        return active_pool < pools.size() ? &pools[active_pool] : nullptr;
    }
};

}  // namespace ccminer
