// Runs Stratum sessions over real connections.
#pragma once

#include "net/stratum/session.h"
#include "net/transport/connection.h"

namespace ccminer {

class StratumClient {
public:
    explicit StratumClient(EventQueue& events) : memory_(events) {}

    /// One connection, until `stop`. Throws PoolError, Redirect or Interrupted.
    void serve(const PoolContext& context, const std::stop_token& stop);
    /// From any thread. Between connections the share waits, since the pool may resume the session.
    void submit(const Share& share);
    /// No connection follows soon: drops the shares that wait for one.
    void abandon_shares() { memory_.shares.close(); }

private:
    StratumMemory memory_;
    Doorbell bell_;
};

}  // namespace ccminer
