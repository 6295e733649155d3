// What the failover knows of a protocol. net/schemes.cpp says which URL means which.
#pragma once

#include "net/pool_context.h"

namespace ccminer {

/// Speaks one protocol with one pool, and remembers what must outlast a connection. Shares do not pass
/// through here: each job takes its own (PoolJob::submit). All calls but serve() come from the failover.
class PoolClient {
public:
    virtual ~PoolClient() = default;

    /// One connection, on its own thread, until `stop`; two never overlap. It posts jobs and verdicts to the
    /// context's events. Throws PoolError, Redirect, Interrupted, or UsageError if no retry can help.
    virtual void serve(const PoolContext& context, const std::stop_token& stop) = 0;
    /// The present job is running out of work.
    virtual void request_work() = 0;
    /// The pool is left for another, and no connection follows soon.
    virtual void leave() {}
    /// The run ends.
    virtual void finish() { leave(); }
    /// Delivers a block of another node's work, or one that an earlier run left. Only for a solo protocol.
    virtual void offer(const PoolContext& /*context*/, const std::shared_ptr<SavedBlock>& /*block*/) {}
};

struct Protocol {
    /// For the log: "Starting WORK on ...", "Switch to KIND 1", "SERVER connection failed", "Leaving POOL 1:
    /// its SHARE limit is reached".
    struct {
        std::string_view work;
        std::string_view kind;
        std::string_view server;
        std::string_view pool;
    } words;
    /// The other side is a node: the login is a secret, and it tells the network's rate.
    bool is_solo;
    /// Throws UsageError for settings that the protocol cannot work with. Null if it takes any.
    void (*check_settings)(const PoolSettings&, const NetworkSettings&) = nullptr;
    std::unique_ptr<PoolClient> (*make_client)(EventQueue&);
};

}  // namespace ccminer
