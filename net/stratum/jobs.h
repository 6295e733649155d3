// The jobs of one Stratum connection.
#pragma once

#include "net/stratum/difficulty.h"
#include "net/stratum/memory.h"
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

/// Takes the pool's messages in any order.
class StratumJobs {
public:
    StratumJobs(const PoolContext& context, StratumMemory& memory)
        : context_(context), memory_(memory), difficulty_(context.settings.difficulty_scale()) {}

    /// Holds from the next job on.
    void set_extranonce(Extranonce extranonce, Instant now);
    void set_difficulty(double difficulty, Instant now);
    void add(Notification notification, Instant now);

    [[nodiscard]] const std::optional<Extranonce>& extranonce() const { return extranonce_; }
    [[nodiscard]] StratumDifficulty& difficulty() { return difficulty_; }
    [[nodiscard]] bool has_job() const { return newest_.has_value(); }
    /// The newest job, if it is new or needs another difficulty. It is clean if any that it passed over was.
    [[nodiscard]] std::shared_ptr<const StratumJob> take_news(Instant now);

    /// Why a share must not be sent, or nothing.
    [[nodiscard]] std::optional<std::string_view> reason_to_drop(const StratumShare& entry) const;

private:
    const PoolContext& context_;
    StratumMemory& memory_;
    std::optional<Extranonce> extranonce_;
    StratumDifficulty difficulty_;
    std::optional<Notification> early_;  ///< came before the extranonce

    std::optional<StratumJob> newest_;
    bool has_news_ = false;
    bool news_is_clean_ = true;
};

}  // namespace ccminer
