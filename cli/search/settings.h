// What the options of search, create2, create3, safe and genesis resolve to.
#pragma once

#include "search/genesis.h"
#include "search/query.h"

namespace ccminer {

struct SearchSettings {
    SearchQuery query;
    std::optional<std::uint64_t> count;
    std::string state_file;  ///< an absolute path, or empty
    bool benchmark = false;
    bool prints_fingerprint = false;

    GenesisInputs genesis;
    bool genesis_time_given = false;
    bool genesis_reward_given = false;
};

}  // namespace ccminer
