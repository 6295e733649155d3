// The state that one Stratum connection to a pool leaves for the next one.
#pragma once

#include "net/extranonce_counters.h"
#include "net/stratum/share_queue.h"

namespace ccminer {

struct StratumCarryOver {
    explicit StratumCarryOver(EventQueue& events) : shares(events) {}

    ShareQueue shares;
    ExtranonceCounters counters;
    std::shared_ptr<JobHistory> history = std::make_shared<JobHistory>();
    /// The id of the last session, which the next connection asks to resume.
    std::string session;
    /// The host that gave the id. No other host is told it.
    std::string session_host;
    /// Whether to send mining.subscribe without parameters, because the pool has refused it with them.
    bool wants_bare_subscribe = false;
    /// Whether the next connection leaves out mining.extranonce.subscribe, because the pool hung up after it.
    /// The connection after that tries again, since the hang-up may have had another cause.
    bool skips_extranonce_subscribe = false;
};

}  // namespace ccminer
