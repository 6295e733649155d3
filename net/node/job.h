// A job from getblocktemplate or getwork.
#pragma once

#include "net/extranonce_counters.h"
#include "net/node/submission.h"

namespace ccminer {

class SolutionSubmitter;

struct NodeJob : PoolJob {
    /// The work with the given number, from 0 to capacity - 1.
    [[nodiscard]] virtual Work work(std::uint64_t number) const = 0;
    [[nodiscard]] virtual Submission submission(const Work& solved) const = 0;
    /// A block of this job, in hex, that the node can judge without its proof of work. Empty if the node
    /// takes no proposals, or has made the coinbase itself.
    [[nodiscard]] virtual std::string proposal() const { return ""; }

    [[nodiscard]] std::optional<Work> claim_work() const final {
        const auto number = counter->claim(capacity);
        return number ? std::optional(work(*number)) : std::nullopt;
    }

    void submit(const Share& share) const final;
    /// Each of its shares is a block.
    [[nodiscard]] bool is_solo() const { return target == network_target; }

    Header first_header;
    std::uint64_t capacity = 1;
    std::shared_ptr<WorkCounter> counter;

    bool is_template = false;
    /// The next fetch may free what this work points into at the node: see Chain::fetch_voids_earlier_work.
    bool is_fragile = false;
    /// For fragile work: what template_stamp() gave just after the fetch.
    std::string stamp;
    /// What a block pays, in coins. It is exact for a template, and otherwise the node's estimate.
    std::optional<double> reward;
    std::string_view ticker;  ///< empty if the chain is not known
    bool block_hash_is_digest = false;
    /// Even when no block comes, work is renewed after this long, for its time and its fees.
    Seconds lifetime{60};
    std::string long_poll_id;       ///< as JSON text, or empty
    std::string long_poll_address;  ///< a path or URL, or empty for the same URL

    SolutionSubmitter* submitter = nullptr;
    PoolContext origin;        ///< where its solutions go, even after a failover
    std::uint64_t serial = 0;  ///< rises with the time at which it was asked for
};

}  // namespace ccminer
