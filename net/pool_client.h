// The interface between the failover and a protocol. net/schemes.cpp maps each URL scheme to its protocol.
#pragma once

#include "net/pool_context.h"

namespace ccminer {

/// Speaks one protocol with one pool, and remembers what must outlast a connection. Shares do not pass
/// through this class: each goes to its own job, in PoolJob::submit. The failover's thread makes every call
/// except serve().
class PoolClient {
public:
    virtual ~PoolClient() = default;

    /// Runs one connection until `stop`, on that connection's thread. Two calls never overlap. It posts jobs
    /// and verdicts to the context's events. Throws PoolError, Redirect or Interrupted, or UsageError if no
    /// retry can help.
    virtual void serve(const PoolContext& context, const std::stop_token& stop) = 0;
    /// Asks for more work, because the present job is running out.
    virtual void request_work() = 0;
    /// Tells the client that no new connection follows soon, so nothing should wait for one.
    virtual void leave() {}
    /// Tells the client that the run is ending.
    virtual void finish() { leave(); }
    /// Sends a block that was solved with another node's work, or that an earlier run saved. Only the node
    /// protocol does anything here.
    virtual void send_block(const PoolContext& /*context*/, const std::shared_ptr<SavedBlock>& /*block*/) {}
};

/// Describes a protocol, and makes its clients.
struct Protocol {
    /// The protocol's words in these log lines: "Starting WORK on ...", "Switch to KIND 1", "SERVER
    /// connection failed" and "Leaving POOL 1".
    struct {
        std::string_view work;
        std::string_view kind;
        std::string_view server;
        std::string_view pool;
    } words;
    /// True if the server may be a node. Its login is then kept secret, and solved blocks can be sent to it.
    bool is_solo;
    /// Throws UsageError for settings that the protocol cannot work with. It is null if the protocol takes
    /// all.
    void (*check_settings)(const PoolSettings&, const NetworkSettings&) = nullptr;
    std::unique_ptr<PoolClient> (*make_client)(EventQueue&);
};

}  // namespace ccminer
