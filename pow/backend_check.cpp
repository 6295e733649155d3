#include "pow/backend_check.h"

#include <algorithm>
#include <mutex>

#include "pow/reference.h"
#include "pow/sample_tasks.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

class RangeFeed final : public TaskFeed {
public:
    RangeFeed(Task whole, std::stop_token stop) : rest_(std::move(whole)), stop_(std::move(stop)) {}

    std::optional<Task> next(std::uint64_t max_nonces) override {
        const std::lock_guard lock(mutex_);
        if (rest_.nonces.count == 0 || stop_.stop_requested()) return std::nullopt;
        return Task{rest_.message, rest_.condition, rest_.nonces.take(max_nonces)};
    }

    bool is_wanted(const Task& /*task*/) override { return !stop_.stop_requested(); }

    void finish(const Task& task, std::span<const std::uint32_t> task_hits) override {
        const std::lock_guard lock(mutex_);
        finished += task.nonces.count;
        hits.insert(hits.end(), task_hits.begin(), task_hits.end());
    }

    // To be read once the scan has returned.
    std::uint64_t finished = 0;
    std::vector<std::uint32_t> hits;

private:
    std::mutex mutex_;
    Task rest_;
    std::stop_token stop_;
};

[[noreturn]] void throw_wrong_answer(const Pow& pow) {
    throw DeviceError(
        formatted("the device got a known answer of {} wrong; if it is overclocked or undervolted, restore "
                  "its settings",
                  pow.name()));
}

}  // namespace

std::vector<std::uint32_t> scan_range(Backend& backend, const Message& message, const HitCondition& condition,
                                      NonceRange nonces, const std::stop_token& stop) {
    RangeFeed feed({message, condition, nonces}, stop);
    backend.scan(feed);
    if (stop.stop_requested()) throw Interrupted();
    if (feed.finished != nonces.count) {
        throw DeviceError(formatted("the device finished {} of {} nonces", feed.finished, nonces.count));
    }
    std::ranges::sort(feed.hits);
    return std::move(feed.hits);
}

void check_known_answer(Backend& backend, const KnownAnswer& answer, const std::stop_token& stop) {
    constexpr std::uint32_t kNeighbours = 5;  // on each side
    const std::uint32_t nonce = answer.header.nonce();
    const std::uint32_t first = nonce - std::min(nonce, kNeighbours);
    NonceRange nonces{first, std::min<std::uint64_t>(2 * kNeighbours + 1, kNonceCount - first)};
    const Target target = Target::from_digest(answer.digest);
    const std::vector<std::uint32_t> hits = scan_range(backend, answer.header, target, nonces, stop);

    // A block's digest is too small for a neighbour to meet it. An ordinary digest is not, and then each
    // neighbour is a further check.
    const bool neighbours_may_hit = target.leading_zero_bits() < 20;
    std::vector<std::uint32_t> expected;
    while (nonces.count > 0) {
        const Header header = answer.header.with_nonce(nonces.take(1).first);
        if (header == answer.header ||
            (neighbours_may_hit && meets(reference_hash(answer.pow, header, stop), target))) {
            expected.push_back(header.nonce());
        }
    }
    if (hits != expected) throw_wrong_answer(answer.pow);

    for (const SampleTask& sample : sample_tasks(answer.pow.facts())) {
        if (sample.message.is_header() && sample.message.size() == answer.header.size()) continue;
        // With the last nonce's own digest as the target, there is a hit to find however few nonces are
        // scanned.
        const NonceRange last = sample.last_nonces(4);
        const Message message = sample.message.with_nonce(last.first + 3);
        const Target own = Target::from_digest(reference_hash(answer.pow, message, stop));
        if (scan_range(backend, message, own, last, stop) != reference_scan(answer.pow, message, own, last))
            throw_wrong_answer(answer.pow);
    }
}

}  // namespace ccminer
