// The jobs of one Stratum connection, and which of them still take shares.
#pragma once

#include <deque>

#include "net/extranonce_counters.h"
#include "net/stratum/messages.h"

namespace ccminer {

/// What a share must name and be built on to count for a job.
struct JobIdentity {
    std::string id;  ///< as JSON text
    Extranonce extranonce;
    Header first_header;

    bool operator==(const JobIdentity&) const = default;
};

struct StratumJob final : PoolJob {
    [[nodiscard]] std::optional<Work> claim_work() const override;

    JobIdentity identity;
    std::uint64_t connection = 0;
    std::string time;
    HeaderRecipe recipe;
    std::shared_ptr<WorkCounter> counter;
};

/// Takes the pool's messages in any order.
class StratumJobs {
public:
    StratumJobs(const PoolContext& context, ExtranonceCounters& counters)
        : context_(context), counters_(counters) {}

    /// Both hold from the next job on.
    void set_extranonce(Extranonce extranonce);
    void set_difficulty(double difficulty);
    void add(Notification notification);

    [[nodiscard]] const std::optional<Extranonce>& extranonce() const { return extranonce_; }
    /// The newest job if it has not been taken yet. It is clean if any that it passed over was.
    [[nodiscard]] std::shared_ptr<const StratumJob> take_news();

    /// Why a share must not be sent, or nothing.
    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const Share& share) const;

private:
    void note_as_live(const StratumJob& job);
    void apply_difficulty(StratumJob& job) const;

    const PoolContext& context_;
    ExtranonceCounters& counters_;
    std::optional<Extranonce> extranonce_;
    std::optional<double> difficulty_;
    std::optional<Notification> early_;  ///< came before the extranonce

    std::optional<StratumJob> newest_;
    bool has_news_ = false;
    bool news_is_clean_ = true;
    std::deque<JobIdentity> live_;
};

}  // namespace ccminer
