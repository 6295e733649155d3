// What one Stratum connection to a pool leaves for the next.
#pragma once

#include "net/extranonce_counters.h"
#include "net/stratum/share_queue.h"

namespace ccminer {

struct StratumMemory {
    explicit StratumMemory(EventQueue& events) : shares(events) {}

    ShareQueue shares;
    ExtranonceCounters counters;
    std::shared_ptr<JobHistory> history = std::make_shared<JobHistory>();
    std::string session;       ///< to resume
    std::string session_host;  ///< the only one that is told the session
    bool wants_bare_subscribe = false;
    bool skips_extranonce_subscribe = false;  ///< once: the hang-up that followed it may have been chance
};

}  // namespace ccminer
