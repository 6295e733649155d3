// The jobs of one Stratum connection.
#pragma once

#include "net/stratum/carry_over.h"
#include "net/stratum/difficulty.h"
#include "net/stratum/messages.h"

namespace ccminer {

struct StratumJob final : PoolJob {
    [[nodiscard]] std::optional<Work> claim_work() const override;
    void submit(const Share& share) const override { queue->push({share, this}); }

    std::string json_id;  ///< the id as JSON text
    std::string time;     ///< as the pool spelled it
    Extranonce extranonce;
    double given_difficulty = 0;  ///< what the pool had announced when the job came
    HeaderRecipe recipe;
    std::shared_ptr<WorkCounter> counter;
    ShareQueue* queue = nullptr;
};

/// Makes jobs of the pool's notifications, extranonces and difficulties, in whatever order they arrive.
class StratumJobs {
public:
    StratumJobs(const PoolContext& context, StratumCarryOver& carry_over)
        : context_(context), carry_over_(carry_over), difficulty_(context.settings.difficulty_scale()) {}

    /// Sets the extranonce, which applies from the next job on.
    void set_extranonce(Extranonce extranonce, Instant now);
    void set_difficulty(double difficulty, Instant now);
    void add(Notification notification, Instant now);

    [[nodiscard]] const std::optional<Extranonce>& extranonce() const { return extranonce_; }
    [[nodiscard]] StratumDifficulty& difficulty() { return difficulty_; }
    [[nodiscard]] bool has_job() const { return newest_.has_value(); }
    /// Returns the newest job if the miner has not had it yet, or if its difficulty has changed, and
    /// otherwise null. The job is clean if any job that was skipped since the last call was clean.
    [[nodiscard]] std::shared_ptr<const StratumJob> take_update(Instant now);

    /// Returns why a share must not be sent, or std::nullopt if it may be.
    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const StratumShare& entry) const;

private:
    const PoolContext& context_;
    StratumCarryOver& carry_over_;
    std::optional<Extranonce> extranonce_;
    StratumDifficulty difficulty_;
    std::optional<Notification> early_;  ///< a job that came before the extranonce, and waits for it

    std::optional<StratumJob> newest_;
    bool has_update_ = false;
    bool update_is_clean_ = true;
};

}  // namespace ccminer
