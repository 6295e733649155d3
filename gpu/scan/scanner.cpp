#include "gpu/scan/scanner.h"

#include <algorithm>

#include "gpu/tuning/footprint.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// Hands out one task in pieces and gathers their hits. The hits stay sorted, since a Scanner finishes tasks
/// in order.
class PieceFeed final : public TaskFeed {
public:
    PieceFeed(const Task& whole, std::uint64_t piece_size, TaskFeed& origin)
        : whole_(whole), rest_(whole.nonces), piece_size_(piece_size), origin_(origin) {}

    std::optional<Task> next(std::uint64_t max_nonces) override {
        if (rest_.count == 0 || !origin_.is_wanted(whole_)) return std::nullopt;
        return Task{whole_.message, whole_.condition, rest_.take(std::min(max_nonces, piece_size_))};
    }

    bool is_wanted(const Task& /*piece*/) override { return origin_.is_wanted(whole_); }

    void finish(const Task& piece, std::span<const std::uint32_t> hits) override {
        hits_.insert(hits_.end(), hits.begin(), hits.end());
        finished_ += piece.nonces.count;
        if (finished_ == whole_.nonces.count) origin_.finish(whole_, hits_);
    }

private:
    const Task& whole_;
    NonceRange rest_;
    std::uint64_t piece_size_;
    TaskFeed& origin_;
    std::uint64_t finished_ = 0;
    std::vector<std::uint32_t> hits_;
};

}  // namespace

Scanner::Scanner(const LaunchConfig& config, const ScanSettings& settings)
    : config_(config), settings_(settings), kernel_(make_kernel(*find_kernel(config.letter))) {
    check_cuda(cudaMemsetAsync(counts_.get(), 0, sizeof(ScanCounts), stream_.get()), "clearing the counts");
    for (Slot& slot : slots_) slot.hits = make_pinned_array<std::uint32_t>(settings.hit_capacity);
}

Scanner::~Scanner() {
    // After an exception, kernels may still be using what the members are about to release.
    log_cuda_failure(cudaStreamSynchronize(stream_.get()), "waiting for the card");
}

BackendSetup Scanner::prepare(const Pow& pow, const std::stop_token& stop) {
    pipeline_.reset();
    const PipelineSetup setup{*kernel_, pow, config_, settings_, stream_.get(), counts_.get()};
    pipeline_ = pow.is_scrypt() ? make_scrypt_pipeline(setup, stop) : make_filter_pipeline(setup);
    const std::uint64_t bytes = pow.is_scrypt() ? scrypt_hashes(config_) * Footprint(pow, config_).card_bytes
                                                : sizeof(std::uint32_t) * settings_.hit_capacity;
    return {config_.text(), config_.lookup_gap, pipeline_->task_size(), bytes};
}

std::vector<Hash256> Scanner::hash(std::span<const Header> headers, const std::stop_token& stop) {
    return pipeline_->hash(headers, stop);
}

void Scanner::scan(TaskFeed& feed) {
    for (Outcome outcome; !outcome.feed_is_empty;) {
        outcome = run(feed);
        for (const Task& task : outcome.overflowed) rescan_in_pieces(task, feed);
    }
}

void Scanner::rescan_in_pieces(const Task& task, TaskFeed& feed) {
    PieceFeed pieces(task, settings_.hit_capacity, feed);
    if (!run(pieces).overflowed.empty()) throw DeviceError("a launch reported more hits than it had nonces");
}

void Scanner::queue_part(Slot& slot) {
    cudaStream_t stream = stream_.get();
    slot.timer.start(stream);
    slot.part = pipeline_->queue_part({&counts_[0].hits, slot.hits.get(), settings_.hit_capacity});
    if (slot.part.is_last)
        launch_kernel(publish_kernel(), {{1, 1}, stream}, {counts_.get(), slot.counts.get()});
    slot.timer.stop(stream);
}

// The slots are a ring, in which part number i uses slot i % 2. Each pass of the loop first queues parts
// until both slots are taken, and then sleeps until the older one is done. So the card works on the newer one
// while the host reads results and fetches the next task:
//
//     card   | part 0        | part 1        | part 2        |
//     host    sleeps          reads 0,        reads 1,
//                             queues 2        queues 3
Scanner::Outcome Scanner::run(TaskFeed& feed) {
    Outcome outcome;
    std::optional<Task> unfinished;  // the task whose later parts are still to be queued
    std::uint64_t tasks = 0;
    std::uint64_t queued = 0;
    for (std::uint64_t awaited = 0;; ++awaited) {
        for (; queued < awaited + slots_.size(); ++queued) {
            if (!unfinished) {
                // A task that overflowed is scanned again, which needs the slots empty.
                if (outcome.feed_is_empty || !outcome.overflowed.empty()) break;
                // Nothing is queued behind a task that may stop early (see Task::may_stop_early).
                if (queued > awaited && slots_[awaited % slots_.size()].task.may_stop_early) break;
                unfinished = feed.next(pipeline_->task_size());
                outcome.feed_is_empty = !unfinished;
                if (!unfinished) break;
                pipeline_->begin(*unfinished);
                ++tasks;
            }
            Slot& slot = slots_[queued % slots_.size()];
            slot.task = *unfinished;
            slot.task_number = tasks;
            queue_part(slot);
            if (slot.part.is_last) unfinished.reset();
        }
        if (awaited == queued) return outcome;

        Slot& slot = slots_[awaited % slots_.size()];
        if (slot.task.may_stop_early) slot.timer.busy_wait();
        const double seconds = slot.timer.await_seconds();
        if (slot.part.pacer != nullptr) slot.part.pacer->observe(slot.part.amount, seconds);
        // Calling is_wanted also shows the watchdog that the card is alive. An unwanted task gets no more
        // parts. But `unfinished` may be a later task by now, and must then be kept.
        if (!feed.is_wanted(slot.task) && slot.task_number == tasks) unfinished.reset();
        if (slot.part.is_last && !hand_over_hits(slot, feed)) outcome.overflowed.push_back(slot.task);
    }
}

bool Scanner::hand_over_hits(Slot& slot, TaskFeed& feed) const {
    const ScanCounts counts = slot.counts[0];
    NonceRange& nonces = slot.task.nonces;
    if (counts.first_candidate != 0) nonces.count = std::uint64_t{~counts.first_candidate} + 1;
    if (counts.hits > settings_.hit_capacity) return false;

    std::span<std::uint32_t> hits(slot.hits.get(), counts.hits);
    std::ranges::sort(hits);
    // Other threads may have found later hits before they learned of the first.
    hits = {hits.begin(), std::ranges::upper_bound(hits, nonces.first + nonces.count - 1)};
    feed.finish(slot.task, hits);
    return true;
}

}  // namespace ccminer
