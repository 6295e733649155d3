#include "net/stratum/jobs.h"

#include <utility>

#include "net/fields.h"

namespace ccminer {

std::optional<Work> StratumJob::claim_work() const {
    const auto number = counter->claim(recipe.extranonce_count());
    if (!number) return std::nullopt;
    Bytes extranonce2 = recipe.extranonce(counter->first_extranonce() + *number);
    return Work{recipe.header(extranonce2), std::move(extranonce2)};
}

void StratumJobs::set_extranonce(Extranonce extranonce, Instant now) {
    extranonce_ = std::move(extranonce);
    if (auto early = std::exchange(early_, std::nullopt)) add(std::move(*early), now);
}

void StratumJobs::set_difficulty(double difficulty, Instant now) {
    // A pool that names its first difficulty only after its first job does not mean that job to be at 1.
    if (!difficulty_.is_announced() && newest_) {
        newest_->given_difficulty = difficulty;
        has_update_ = update_is_clean_ = true;
    }
    difficulty_.announce(difficulty, now);
}

void StratumJobs::add(Notification notification, Instant now) {
    if (!extranonce_) {
        early_ = std::move(notification);
        return;
    }
    StratumJob job;
    job.id = context_.sanitized(loose_text(json::parse(notification.id)));
    job.json_id = std::move(notification.id);
    job.time = std::move(notification.time);
    job.height = notification.height;
    job.extranonce = *extranonce_;
    job.given_difficulty = difficulty_.announced();
    job.recipe = std::move(notification.recipe);
    append_bytes(job.recipe.before_extranonce, extranonce_->first);
    job.extranonce2_size = job.recipe.extranonce_size = extranonce_->second_size;
    const Header first_header = job.recipe.header(job.recipe.extranonce(0));
    context_.fill_in_job(job, first_header);
    job.counter = carry_over_.counters.counter_for(first_header);
    job.queue = &carry_over_.shares;

    job.clean = notification.clean || !newest_ || newest_->extranonce != job.extranonce;
    const bool reuses_id = carry_over_.history->is_id_reused(job);
    carry_over_.history->add(job, context_.settings.algorithm.chain().block_spacing, now);
    update_is_clean_ |= job.clean || reuses_id;
    newest_ = std::move(job);
    has_update_ = true;
}

std::shared_ptr<const StratumJob> StratumJobs::take_update(Instant now) {
    if (!newest_) return nullptr;
    const double difficulty = difficulty_.to_mine(newest_->given_difficulty, now);
    if (!std::exchange(has_update_, false) && difficulty == newest_->difficulty) return nullptr;
    newest_->difficulty = difficulty;
    newest_->target = difficulty_.target(difficulty);
    newest_->clean = std::exchange(update_is_clean_, false);
    return std::make_shared<StratumJob>(*newest_);
}

std::optional<std::string_view> StratumJobs::reason_to_drop(const StratumShare& entry) const {
    const Share& share = entry.share;
    const StratumJob& job = *entry.job;
    const bool is_of_this_connection = job.connection == context_.connection;
    // The pool may still accept the extranonce of an older job of this connection. For a block, that is worth
    // a try.
    if ((!newest_ || job.extranonce != newest_->extranonce) && !(share.is_block() && is_of_this_connection))
        return "the extranonce has changed";
    if (share.is_stale() || carry_over_.history->is_id_reused(job)) return "its job has been replaced";
    if (share.is_block()) return std::nullopt;

    // A job's given difficulty counts only on the connection on which the job came.
    const bool is_too_easy = is_of_this_connection
                                 ? difficulty_.is_too_easy(job.given_difficulty, share.digest)
                                 : !meets(share.digest, difficulty_.target(difficulty_.announced()));
    return is_too_easy ? std::optional("the pool wants a higher difficulty") : std::nullopt;
}

}  // namespace ccminer
