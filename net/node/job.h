// A job from getblocktemplate or getwork.
#pragma once

#include "net/extranonce_counters.h"
#include "net/pool_context.h"

namespace ccminer {

/// A call that hands a solution to the server.
struct Submission {
    std::string method;   ///< "submitblock" or "getwork"
    std::string hex;      ///< its first parameter
    std::string work_id;  ///< as JSON text; empty unless the template had one
};

struct NodeJob : PoolJob {
    /// The work with the given number, from 0 to capacity - 1.
    [[nodiscard]] virtual Work work(std::uint64_t number) const = 0;
    [[nodiscard]] virtual Submission submission(const Work& solved) const = 0;

    [[nodiscard]] std::optional<Work> claim_work() const final {
        const auto number = counter->claim(capacity);
        return number ? std::optional(work(*number)) : std::nullopt;
    }

    Header first_header;
    std::uint64_t capacity = 1;
    std::shared_ptr<WorkCounter> counter;

    bool is_template = false;
    std::string long_poll_id;       ///< as JSON text, or empty
    std::string long_poll_address;  ///< a path or URL, or empty for the same URL
    bool wants_stale_shares = false;

    PoolContext origin;        ///< where its solutions go, even after a failover
    std::uint64_t serial = 0;  ///< rises with the time at which it was asked for
};

}  // namespace ccminer
