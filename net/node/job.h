// A job from a node or getwork server. Its subclasses are in block_template.cpp and getwork.cpp.
#pragma once

#include "net/extranonce_counters.h"
#include "net/node/submission.h"

namespace ccminer {

class SolutionSubmitter;

struct NodeJob : PoolJob {
    /// Returns the work with the given number, from 0 to capacity - 1.
    [[nodiscard]] virtual Work work(std::uint64_t number) const = 0;
    /// Returns the call that hands solved work to the server.
    [[nodiscard]] virtual Submission submission(const Work& solved) const = 0;
    /// Returns a block of this job, in hex, that the node can judge without its proof of work (BIP 23). The
    /// result is empty if the node takes no proposals, or has made the coinbase itself.
    [[nodiscard]] virtual std::string proposal() const { return ""; }

    [[nodiscard]] std::optional<Work> claim_work() const final {
        const auto number = counter->claim(capacity);
        return number ? std::optional(work(*number)) : std::nullopt;
    }

    void submit(const Share& share) const final;

    Header first_header;
    /// How many different headers the job can give.
    std::uint64_t capacity = 1;
    std::shared_ptr<WorkCounter> counter;

    bool is_template = false;
    /// "Fragile" work becomes dangerous with the next fetch, by this miner or another: the node may then free
    /// the block that the work belongs to, and crash on its solution. See Chain::fetch_voids_earlier_work.
    bool is_fragile = false;
    /// For fragile work, the result of template_stamp() just after the fetch. Otherwise it is empty.
    std::string stamp;
    /// What a block pays, in coins. It is exact for a template, and otherwise the node's estimate.
    std::optional<double> reward;
    std::string_view ticker;  ///< empty if the chain is not known
    bool block_hash_is_digest = false;
    /// Even if no block comes, the work is renewed after this long, to get a newer time and new transactions.
    Seconds lifetime{60};
    std::string long_poll_id;       ///< as JSON text, or empty
    std::string long_poll_address;  ///< a path or URL, or empty for the same URL

    SolutionSubmitter* submitter = nullptr;
    /// The node that gave the job. Its solutions go there even after a failover.
    PoolContext origin;
    /// Numbers a node's jobs in the order in which their fetches began.
    std::uint64_t serial = 0;
};

}  // namespace ccminer
