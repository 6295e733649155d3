// Where jobs come from and shares go: a pool, a node, or several of them behind a failover.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "core/clean_job_pace.h"
#include "core/header.h"
#include "core/pow.h"
#include "core/target.h"
#include "util/error.h"
#include "util/instant.h"

namespace ccminer {

/// A header with all of its 2^32 nonces still to be searched.
struct Work {
    Header header;
    Bytes extranonce2;  ///< as it lies in the coinbase; empty where the protocol has none
};

/// One job of a pool or a node. It never changes once it is posted, so any thread may use it. Each source
/// derives a class with what it needs to submit a share.
class Job {
public:
    virtual ~Job() = default;

    /// Returns work that this source has never handed out before, even if the pool repeats a job. Returns
    /// std::nullopt once the job has run out.
    [[nodiscard]] virtual std::optional<Work> claim_work() const = 0;

    /// These two return whether a share or a block for this job would still count, which changes as newer
    /// jobs come. Shares count until a clean job replaces this one. A block can still win a race against one
    /// other block, so it counts until the chain has grown by two blocks since this job.
    [[nodiscard]] virtual bool takes_shares() const { return true; }
    [[nodiscard]] virtual bool takes_blocks() const { return true; }

    /// Returns whether the job asks only for blocks, as a node's does. A pool asks for easier shares, even if
    /// it speaks a node's protocol.
    [[nodiscard]] bool is_solo() const { return target == network_target; }

    /// A header that identifies the job if the pool sends it again. The job and its repeat then hand out
    /// different work.
    std::optional<Header> identity;
    std::string id;         ///< printable
    std::size_t pool = 0;   ///< the position of its pool in the list
    std::string algorithm;  ///< a name from the algorithm table
    Pow pow;
    Target target;             ///< of a share
    Target network_target;     ///< of a block
    double difficulty = 0;     ///< of a share, on the pool's scale
    std::uint64_t height = 0;  ///< 0 if unknown
    /// Whether this job makes the work on earlier jobs worthless.
    bool clean = true;
    /// How often its pool has sent clean jobs so far. The mean starts as the chain's block spacing.
    CleanJobPace pace;
};

/// A hit that the reference has confirmed.
struct Share {
    std::shared_ptr<const Job> job;
    Work work;  ///< the header holds the nonce
    Hash256 digest{};

    /// The difficulty that the digest reached, on the network's scale.
    [[nodiscard]] double reached_difficulty() const { return Target::from_digest(digest).difficulty(); }
    [[nodiscard]] bool is_block() const { return meets(digest, job->network_target); }
    [[nodiscard]] bool is_stale() const { return !(is_block() ? job->takes_blocks() : job->takes_shares()); }
};

struct Verdict {
    /// A `stale` share was refused because it came too late. A `dropped` share got no answer, or was never
    /// sent.
    enum class Outcome { accepted, rejected, stale, dropped };

    Outcome outcome = Outcome::accepted;
    std::string reason;  ///< printable
    std::chrono::milliseconds round_trip{};
};

/// The source calls these methods on its own threads, and none of them may block.
class WorkListener {
public:
    virtual ~WorkListener() = default;

    virtual void on_job(std::shared_ptr<const Job> job) = 0;
    /// Says that the pool's connection has ended. Its jobs are void, and a new job may follow.
    virtual void on_work_lost(std::size_t pool) = 0;
    /// Called once for each submitted share, unless the source is stopped first.
    virtual void on_verdict(const Share& share, const Verdict& verdict) = 0;
};

class WorkSource {
public:
    virtual ~WorkSource() = default;

    /// Serves the listener until `stop` (then it returns within half a second) or until a limit of the source
    /// is reached. Throws Error when it gives up.
    virtual void run(WorkListener& listener, const std::stop_token& stop) = 0;
    /// Sends a share. Any thread may call this, and it never waits for the network.
    virtual void submit(const Share& share) = 0;
    /// Asks for a new job, because the present one has run out of work. Any thread may call this.
    virtual void request_work() = 0;
    /// Says that no device can be set up for the job's function. Its pool is not used again, and if there is
    /// no other pool, run() throws the cause. Any thread may call this.
    virtual void decline(const Job& /*job*/, const Error& /*cause*/) {}
};

}  // namespace ccminer
