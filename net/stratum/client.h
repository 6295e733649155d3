// Runs Stratum sessions over real connections.
#pragma once

#include "net/pool_client.h"
#include "net/stratum/session.h"

namespace ccminer {

extern const Protocol kStratumProtocol;

class StratumClient final : public PoolClient {
public:
    explicit StratumClient(EventQueue& events) : memory_(events) {}

    void serve(const PoolContext& context, const std::stop_token& stop) override;
    void request_work() override;
    void leave() override { memory_.shares.close(); }

private:
    StratumMemory memory_;
    bool has_warned_of_shortage_ = false;
};

}  // namespace ccminer
