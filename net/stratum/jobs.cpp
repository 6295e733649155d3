#include "net/stratum/jobs.h"

#include <algorithm>
#include <utility>

#include "net/fields.h"
#include "net/limits.h"

namespace ccminer {

std::optional<Work> StratumJob::claim_work() const {
    const auto number = counter->claim(recipe.extranonce_count());
    if (!number) return std::nullopt;
    Bytes extranonce2 = recipe.extranonce(counter->first_extranonce() + *number);
    return Work{recipe.header(extranonce2), std::move(extranonce2)};
}

void StratumJobs::set_extranonce(Extranonce extranonce) {
    extranonce_ = std::move(extranonce);
    if (auto early = std::exchange(early_, std::nullopt)) add(std::move(*early));
}

void StratumJobs::set_difficulty(double difficulty) {
    const bool is_first = !difficulty_;
    difficulty_ = difficulty;
    // A pool that names its first difficulty only after its first job does not mean that job to be at 1.
    if (is_first && newest_) {
        apply_difficulty(*newest_);
        has_news_ = news_is_clean_ = true;
    }
}

void StratumJobs::add(Notification notification) {
    if (!extranonce_) {
        early_ = std::move(notification);
        return;
    }
    StratumJob job;
    job.recipe = std::move(notification.recipe);
    append_bytes(job.recipe.before_extranonce, extranonce_->first);
    job.extranonce2_size = job.recipe.extranonce_size = extranonce_->second_size;
    job.identity = {notification.id, *extranonce_, job.recipe.header(job.recipe.extranonce(0))};
    job.counter = counters_.counter_for(job.identity.first_header);
    job.connection = context_.connection;
    job.time = std::move(notification.time);
    job.id = context_.safe(loose_text(json::parse(notification.id)));
    job.height = notification.height;
    context_.describe(job, job.identity.first_header);
    apply_difficulty(job);
    job.clean = notification.clean || !newest_ || newest_->parent != job.parent ||
                newest_->identity.extranonce != job.identity.extranonce;
    note_as_live(job);
    newest_ = std::move(job);
    has_news_ = true;
}

void StratumJobs::note_as_live(const StratumJob& job) {
    if (job.clean) live_.clear();
    // The pool would judge shares for the old bearer of an id by the new one.
    const auto namesake = std::ranges::find(live_, job.identity.id, &JobIdentity::id);
    if (job.clean || (namesake != live_.end() && *namesake != job.identity)) news_is_clean_ = true;
    if (namesake != live_.end()) live_.erase(namesake);
    if (live_.size() == limits::kLiveJobs) live_.pop_back();
    live_.push_front(job.identity);
}

void StratumJobs::apply_difficulty(StratumJob& job) const {
    job.difficulty = difficulty_.value_or(1);
    job.target = Target::from_difficulty(job.difficulty, context_.settings.difficulty_scale());
}

std::shared_ptr<const StratumJob> StratumJobs::take_news() {
    if (!std::exchange(has_news_, false) || !newest_) return nullptr;
    auto job = std::make_shared<StratumJob>(*newest_);
    job->clean = std::exchange(news_is_clean_, false);
    return job;
}

std::optional<std::string_view> StratumJobs::reason_to_drop(const Share& share) const {
    const auto& job = dynamic_cast<const StratumJob&>(*share.job);
    if (!newest_ || job.identity.extranonce != newest_->identity.extranonce)
        return "the extranonce has changed";

    const auto namesake = std::ranges::find(live_, job.identity.id, &JobIdentity::id);
    const bool is_live = namesake == live_.end() ? context_.network->submit_stale : *namesake == job.identity;
    if (!is_live) return "its job has been replaced";

    // A pool honours a job's own difficulty, but only on the connection that it was given on.
    if (job.connection != context_.connection && !meets(share.digest, newest_->target))
        return "the difficulty has risen";
    return std::nullopt;
}

}  // namespace ccminer
