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

/// Shared as const, and safe to use from any thread. A source subclasses it with what it needs to submit.
class Job {
public:
    virtual ~Job() = default;

    /// Work that this source has never handed out before, even for a repeated job; nothing once it runs out.
    [[nodiscard]] virtual std::optional<Work> claim_work() const = 0;

    /// The two rules of staleness, whose answers change as newer jobs come. Shares count until a clean job
    /// replaces this one. A block can win the race against one other, so it counts until two have been found.
    [[nodiscard]] virtual bool takes_shares() const { return true; }
    [[nodiscard]] virtual bool takes_blocks() const { return true; }

    /// A header by which a repeat of this job is known. The two have the same work to hand out between them.
    std::optional<Header> identity;
    std::string id;         ///< printable
    std::size_t pool = 0;   ///< the position of its pool in the list
    std::string algorithm;  ///< a name from the algorithm table
    Pow pow;
    Target target;             ///< of a share
    Target network_target;     ///< of a block
    double difficulty = 0;     ///< of a share, on the pool's scale
    std::uint64_t height = 0;  ///< 0 if unknown
    bool clean = true;         ///< work on earlier jobs has become worthless
    CleanJobPace pace;         ///< its pool's, as far as seen; the mean starts from the chain's block spacing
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
    /// `stale` is a share that the pool refused as late; `dropped` one that got no answer or was never sent.
    enum class Outcome { accepted, rejected, stale, dropped };

    Outcome outcome = Outcome::accepted;
    std::string reason;  ///< printable
    std::chrono::milliseconds round_trip{};
};

/// Called on the source's threads. No call may block.
class WorkListener {
public:
    virtual ~WorkListener() = default;

    virtual void on_job(std::shared_ptr<const Job> job) = 0;
    /// The pool's connection ended: its jobs are void, and a new one may follow.
    virtual void on_work_lost(std::size_t pool) = 0;
    /// Once for each submitted share, unless the source is stopped first.
    virtual void on_verdict(const Share& share, const Verdict& verdict) = 0;
};

class WorkSource {
public:
    virtual ~WorkSource() = default;

    /// Serves the listener until `stop` (then it returns within half a second) or until a limit of the source
    /// is reached. Throws Error when it gives up.
    virtual void run(WorkListener& listener, const std::stop_token& stop) = 0;
    /// From any thread; never waits for the network.
    virtual void submit(const Share& share) = 0;
    /// From any thread: the present job has run out of work.
    virtual void request_work() = 0;
    /// From any thread: no device can be set up for the job's function. Its pool is not used again, and if
    /// there is no other, run() throws the cause.
    virtual void decline(const Job& /*job*/, const Error& /*cause*/) {}
};

}  // namespace ccminer
