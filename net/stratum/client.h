// Connects a StratumSession to a socket, and runs the two until the connection ends.
#pragma once

#include "net/pool_client.h"
#include "net/stratum/session.h"

namespace ccminer {

extern const Protocol kStratumProtocol;

class StratumClient final : public PoolClient {
public:
    explicit StratumClient(EventQueue& events) : carry_over_(events) {}

    void serve(const PoolContext& context, const std::stop_token& stop) override;
    void request_work() override;
    void leave() override { carry_over_.shares.close(); }

private:
    StratumCarryOver carry_over_;
    bool has_warned_of_shortage_ = false;
};

}  // namespace ccminer
