// What the failover knows of a protocol. net/schemes.cpp says which URL means which.
#pragma once

#include "net/pool_context.h"

namespace ccminer {

class SavedBlock;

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
    /// Takes up a block that an earlier run could not deliver. Only for a solo protocol.
    virtual void resume(const PoolContext& /*context*/, const std::shared_ptr<SavedBlock>& /*block*/) {}
};

struct Protocol {
    /// For the log: "Starting WORK on ...", "Switch to KIND pool ...", "SERVER connection failed".
    struct {
        std::string_view work;
        std::string_view kind;
        std::string_view server;
    } words;
    /// The other side is a node: the login is a secret, and it tells the network's rate.
    bool is_solo;
    /// Throws UsageError for settings that the protocol cannot work with. Null if it takes any.
    void (*check_settings)(const PoolSettings&, const NetworkSettings&) = nullptr;
    std::unique_ptr<PoolClient> (*make_client)(EventQueue&);
};

}  // namespace ccminer
