// A snapshot of a run, which the log and the monitors present. Rates are in hashes per second.
//
// Difficulties come on two scales. The network's scale is the one that block explorers show. A pool's scale
// is the network's times a factor that depends on the algorithm, such as 65536 for scrypt.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/pool_control.h"
#include "core/work_source.h"
#include "rig/device.h"
#include "util/instant.h"

namespace ccminer {

/// How many shares had each Verdict::Outcome. In solo mining every share is a block.
struct ShareCounts {
    std::uint64_t accepted = 0;
    std::uint64_t rejected = 0;  ///< not counting the stale ones
    std::uint64_t stale = 0;
    std::uint64_t dropped = 0;
    std::uint64_t blocks = 0;  ///< the accepted shares that were blocks

    [[nodiscard]] std::uint64_t refused() const { return rejected + stale; }
    [[nodiscard]] std::uint64_t answered() const { return accepted + refused(); }
};

enum class DeviceState { waiting, preparing, hashing, cooling, restarting, disabled };

enum class Activity { mining, benchmark, search };

/// How a run ended: it reached its goal or limit, the user stopped it, or an error did.
enum class Ending { finished, stopped, failed };

[[nodiscard]] std::string_view to_string(DeviceState state);
[[nodiscard]] std::string_view to_string(Activity activity);
[[nodiscard]] std::string_view to_string(Ending ending);
[[nodiscard]] std::string_view to_string(Verdict::Outcome outcome);

/// A task that a device has finished.
struct TaskRecord {
    std::uint64_t serial = 0;  ///< counts the tasks of its device, from 1
    std::int64_t unix_time = 0;
    std::string job;
    std::uint64_t height = 0;
    double difficulty = 0;  ///< of the network
    NonceRange nonces;
    std::uint64_t hits = 0;
    double rate = 0;  ///< the device's rate when the task ended
};

struct DeviceStats {
    DeviceFacts facts;
    DeviceState state = DeviceState::waiting;
    std::string last_error;
    std::optional<BackendSetup> setup;  ///< empty until the device has been prepared
    SensorReading sensors;
    double rate = 0;
    std::uint64_t hashes = 0;
    std::uint64_t hits = 0;             ///< hits that the CPU's recheck confirmed
    std::uint64_t hardware_errors = 0;  ///< hits that the recheck found wrong
    std::uint64_t faults = 0;           ///< failures and hangs
    /// How many tasks new jobs have cut short since the device was prepared or last finished a task.
    unsigned cuts_in_a_row = 0;
    Seconds since_first_cut{0};  ///< the time since the first of those cuts
    ShareCounts shares;
    std::vector<TaskRecord> recent_tasks;  ///< newest first

    /// Returns std::nullopt if the device does not report its power.
    [[nodiscard]] std::optional<double> hashes_per_joule() const;
};

struct JobStats {
    std::string id;
    std::uint64_t height = 0;
    double difficulty = 0;          ///< of a share, on the pool's scale
    double network_difficulty = 0;  ///< of a block, on the network's scale
    double block_difficulty = 0;    ///< of a block, on the pool's scale
    double hashes_per_share = 0;    ///< on average
    double hashes_per_block = 0;    ///< on average, or 0 if the job does not tell
    bool is_solo = false;           ///< only blocks count
};

/// Counts shares by the reason for which they were lost. A reason is in lower case, with # in place of
/// numbers and job ids.
using ReasonCounts = std::map<std::string, std::uint64_t>;

/// What has happened at a pool since it last accepted a share.
struct SinceLastAccepted {
    /// This clock starts when the first launch ends, because there is nothing to submit before that.
    Seconds mining_time{0};
    double expected_shares = 0;  ///< how many shares the hashes of that time should have given
    std::uint64_t submitted = 0;
    std::uint64_t refused = 0;
    std::uint64_t dropped = 0;
    std::string last_reason;  ///< why the latest share was refused or dropped
};

/// How many shares the recent hashes should have given, and how many were accepted. Old hashes count less and
/// less. The very latest are left out, because their shares may still be on their way.
struct ShareYield {
    double expected = 0;
    double accepted = 0;
};

/// The words that messages use: "pool" and "share", or in solo mining "node" and "block".
struct MiningTerms {
    std::string_view server;
    std::string_view result;
};

[[nodiscard]] constexpr MiningTerms mining_terms(bool is_solo) {
    return is_solo ? MiningTerms{"node", "block"} : MiningTerms{"pool", "share"};
}

/// One of the servers that were given with -o, which may be a pool or a node.
struct PoolStats {
    PoolStatus status;
    std::optional<JobStats> job;  ///< the latest that it gave
    ShareCounts shares;
    double best_share = 0;  ///< the highest difficulty that an accepted share reached, on the network's scale
    double best_share_on_pool_scale = 0;
    ReasonCounts rejects;  ///< rejected and stale shares, in the pool's own words
    ReasonCounts drops;
    SinceLastAccepted since_accepted;
    double waiting_seconds = 0;                 ///< the part of Stats::waiting_seconds that was spent here
    Bytes extranonce2;                          ///< of the latest share
    std::chrono::milliseconds round_trip{};     ///< how long the latest answer to a share took
    std::optional<double> seconds_since_share;  ///< since that answer

    /// Whether this is a node, for which only blocks count. Until it has given a job, its URL decides.
    [[nodiscard]] bool is_solo() const;
};

struct ShareRecord {
    std::int64_t unix_time = 0;
    std::string device;
    std::size_t pool = 0;
    double difficulty = 0;  ///< that its digest reached, on the network's scale
    bool is_block = false;
    Verdict verdict;
    double difficulty_on_pool_scale = 0;
    double job_difficulty = 0;  ///< that it had to reach, on the pool's scale
};

struct RateSample {
    std::int64_t unix_time = 0;
    double rate = 0;
};

/// What the monitors show of a search. They have no login, so this holds no salt and no nonce.
struct SearchStats {
    std::string command;  ///< such as "create2"
    std::string goal;     ///< in the words of the log: "starts with c0ffee"
    std::uint64_t tries = 0;
    /// The mean time to the next result at the present rate, once that has been measured.
    std::optional<double> expected_seconds;
    /// The probability, from 0 to 1, that the tries since the last result would have given another.
    double chance_so_far = 0;
    std::uint64_t found = 0;
    std::vector<std::string> recent_results;  ///< addresses or digests, newest first
    bool is_finished = false;
};

struct Stats {
    Activity activity = Activity::mining;
    std::optional<Ending> ending;       ///< empty while the run goes on
    std::optional<SearchStats> search;  ///< only in a search
    std::string rig_name;
    std::string algorithm;   ///< a name from the algorithm table; empty before the first job
    std::optional<Pow> pow;  ///< empty before the first job
    std::int64_t unix_time = 0;
    double uptime_seconds = 0;
    std::vector<DeviceStats> devices;
    std::vector<RateSample> history;  ///< of the total rate, oldest first

    // The remaining members describe mining.
    bool has_work = false;
    std::string pause_reason;    ///< empty unless --max-diff or --max-rate has paused all devices
    double waiting_seconds = 0;  ///< the total time of such pauses
    Seconds idle_time{0};        ///< how long no device has been hashing, tuning or paused
    std::vector<PoolStats> pools;
    std::size_t active_pool = 0;
    ShareCounts shares;
    double accepted_hashes = 0;  ///< how many hashes it takes on average to find the accepted shares
    double expected_shares = 0;  ///< how many shares all hashes so far should have given
    ShareYield yield;
    std::optional<double> seconds_since_accepted;
    std::vector<ShareRecord> recent_shares;  ///< newest first

    // These return the sums over all devices.
    [[nodiscard]] double rate() const;
    [[nodiscard]] std::uint64_t hashes() const;
    [[nodiscard]] std::uint64_t hits() const;
    [[nodiscard]] std::uint64_t hardware_errors() const;
    /// A card that has several workers counts once. Returns std::nullopt if no card reports its power.
    [[nodiscard]] std::optional<double> watts() const;

    /// Whether there is a rate, and every device that is going to contribute to it already does.
    [[nodiscard]] bool rate_has_settled() const;
    /// These return the mean wait at the present rate and job, or std::nullopt if either is unknown.
    [[nodiscard]] std::optional<double> seconds_per_share() const;
    [[nodiscard]] std::optional<double> seconds_per_block() const;

    // These return the sums over all pools.
    [[nodiscard]] ReasonCounts rejects() const;
    [[nodiscard]] ReasonCounts drops() const;

    /// Whether the active pool is a node.
    [[nodiscard]] bool is_on_node() const { return pool() != nullptr && pool()->is_solo(); }
    /// Whether the active pool is a node, and the run's totals hold no share of a real pool either.
    [[nodiscard]] bool is_solo() const;
    /// Returns the active pool, or null if there are no pools.
    [[nodiscard]] const PoolStats* pool() const {
        return active_pool < pools.size() ? &pools[active_pool] : nullptr;
    }
};

}  // namespace ccminer
