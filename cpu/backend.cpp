// Threads that each draw tasks from the feed and work on them with a Hasher of their own.
#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <thread>

#include "cpu/cpu.h"
#include "cpu/functions.h"
#include "cpu/hasher.h"
#include "cpu/levels.h"
#include "pow/backend_check.h"
#include "util/error.h"
#include "util/format.h"
#include "util/instant.h"

namespace ccminer {
namespace {

/// Runs `work` on a thread for each hasher, and rethrows the first exception once all have returned. The
/// token tells the others that one has failed.
void run_on_threads(std::span<const std::unique_ptr<Hasher>> hashers,
                    const std::function<void(Hasher&, const std::stop_token&)>& work) {
    std::stop_source failed;
    std::exception_ptr failure;
    const auto guarded = [&](Hasher& hasher) {
        try {
            work(hasher, failed.get_token());
        } catch (...) {
            if (failed.request_stop()) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        try {
            for (const auto& hasher : hashers.subspan(1)) threads.emplace_back(guarded, std::ref(*hasher));
        } catch (const std::system_error& error) {
            failed.request_stop();
            throw Error(ExitCode::initialisation,
                        formatted("cannot start {} CPU threads ({}); ask for fewer with -t", hashers.size(),
                                  error.what()));
        }
        guarded(*hashers.front());
    }
    if (failure) std::rethrow_exception(failure);
}

/// Asks the feed about a task only now and then, since every thread's question takes the feed's lock.
KeepGoing while_wanted(TaskFeed& feed, const Task& task, const std::stop_token& failed) {
    return [&feed, &task, &failed, asked = steady_now()]() mutable {
        if (failed.stop_requested()) return false;
        if (steady_now() - asked < std::chrono::milliseconds(10)) return true;
        asked = steady_now();
        return feed.is_wanted(task);
    };
}

/// The final digests of the message with each of the nonces, or nothing if that was abandoned.
std::optional<std::vector<Hash256>> hash_nonces(Hasher& hasher, const Message& message,
                                                std::span<const std::uint32_t> nonces,
                                                const KeepGoing& keep_going) {
    std::vector<Hash256> digests(nonces.size());
    Bytes packed;
    for (const std::uint32_t nonce : nonces) {
        packed.insert(packed.end(), message.bytes().begin(), message.bytes().end());
        store_le(std::span(packed).last(message.size()).subspan(message.nonce_at(), message.nonce_size()),
                 nonce);
    }
    if (!hasher.hash(packed, digests, keep_going)) return std::nullopt;
    for (const ChainLink& link : message.chain()) {
        packed.clear();
        for (const Hash256& digest : digests)
            std::ranges::copy(link.with_digest(digest), std::back_inserter(packed));
        if (!hasher.hash(packed, digests, keep_going)) return std::nullopt;
    }
    return digests;
}

/// The task's hits, or nothing if it was abandoned.
std::optional<std::vector<std::uint32_t>> search_task(Hasher& hasher, const Task& task,
                                                      const KeepGoing& keep_going) {
    std::vector<std::uint32_t> hits;
    hasher.begin(task);
    for (NonceRange rest = task.nonces; rest.count > 0;) {
        if (!keep_going()) return std::nullopt;
        const std::span<const std::uint32_t> candidates = hasher.find_candidates(rest);
        if (candidates.empty()) continue;
        const auto digests = hash_nonces(hasher, task.message, candidates, keep_going);
        if (!digests) return std::nullopt;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (meets((*digests)[i], task.condition)) hits.push_back(candidates[i]);
        }
    }
    return hits;
}

/// Batches for some 5 to 100 ms of work, or a single one where that takes longer.
std::uint64_t batches_per_task(const Pow& pow) {
    return pow.is_scrypt() ? std::clamp(8192U / pow.n, 1U, 256U) : 32;
}

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(const CpuOptions& options)
        : level_(select_simd_level(options.simd)),
          asked_threads_(options.threads),
          touches_scratchpads_(options.touches_scratchpads) {}

    BackendSetup prepare(const Pow& pow, const std::stop_token& stop) override {
        hashers_.clear();  // before the free memory is read
        const ScryptPlan plan = plan_for(pow);
        try {
            // The answer's N is small, so the check is quick and yet runs the code that the plan chose.
            const KnownAnswer answer = known_answer(pow.function);
            make_hashers(answer.pow, 1, plan);
            check_known_answer(*this, answer, stop);
            make_hashers(pow, plan.threads, plan);
            if (touches_scratchpads_) touch_scratchpads(stop);
        } catch (...) {
            hashers_.clear();
            throw;
        }
        return {.launch_config = formatted("{} x {}", level_.name, plan.threads),
                .lookup_gap = plan.gap,
                .hashes_per_launch = plan.threads * nonces_per_task_,
                .memory_bytes = plan.threads * hashers_.front()->scratchpad_bytes()};
    }

    void scan(TaskFeed& feed) override {
        run_on_threads(prepared_hashers(), [&](Hasher& hasher, const std::stop_token& failed) {
            while (!failed.stop_requested()) {
                const std::optional<Task> task = feed.next(nonces_per_task_);
                if (!task) return;
                if (const auto hits = search_task(hasher, *task, while_wanted(feed, *task, failed)))
                    feed.finish(*task, *hits);
            }
        });
    }

    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override {
        Bytes packed;
        for (const Header& header : headers) {
            if (header.size() != headers[0].size())
                throw UsageError("the headers of one batch must be of one size");
            packed.insert(packed.end(), header.bytes().begin(), header.bytes().end());
        }
        const auto hashers = prepared_hashers();
        const std::size_t batch = hashers.front()->batch_size();
        const std::size_t threads =
            std::clamp<std::size_t>((headers.size() + batch - 1) / batch, 1, hashers.size());
        std::vector<Hash256> digests(headers.size());
        std::atomic<std::size_t> next = 0;
        run_on_threads(hashers.first(threads), [&](Hasher& hasher, const std::stop_token& failed) {
            const KeepGoing keep_going = [&] { return !stop.stop_requested() && !failed.stop_requested(); };
            for (std::size_t first = next.fetch_add(batch); first < headers.size();
                 first = next.fetch_add(batch)) {
                const std::size_t count = std::min(batch, headers.size() - first);
                const ByteView bytes =
                    ByteView(packed).subspan(first * headers[0].size(), count * headers[0].size());
                if (!keep_going() ||
                    !hasher.hash(bytes, std::span(digests).subspan(first, count), keep_going))
                    throw Interrupted();
            }
        });
        return digests;
    }

    [[nodiscard]] ScryptPlan plan_for(const Pow& pow) const {
        const CpuResources resources = read_cpu_resources();
        if (!pow.is_scrypt()) return {asked_threads_ > 0 ? asked_threads_ : resources.cores, {}};
        if (pow.n < 2 || !std::has_single_bit(pow.n))
            throw UsageError(formatted("a scrypt's N is a power of two from 2 up, not {}", pow.n));
        return plan_scrypt(level_.path.*cpu_function(pow.function).romix, pow.n, asked_threads_, resources);
    }

private:
    void make_hashers(const Pow& pow, unsigned threads, const ScryptPlan& plan) {
        hashers_.clear();
        while (hashers_.size() < threads) {
            hashers_.push_back(pow.is_scrypt() ? make_scrypt_hasher(level_.path, pow, plan)
                                               : make_filter_hasher(level_.path, pow.function));
        }
        nonces_per_task_ = batches_per_task(pow) * hashers_.front()->batch_size();
    }

    void touch_scratchpads(const std::stop_token& stop) {
        run_on_threads(hashers_, [&](Hasher& hasher, const std::stop_token& /*failed*/) {
            hasher.touch_scratchpad([&] { return !stop.stop_requested(); });
        });
        if (stop.stop_requested()) throw Interrupted();
    }

    [[nodiscard]] std::span<const std::unique_ptr<Hasher>> prepared_hashers() const {
        if (hashers_.empty()) throw std::logic_error("the CPU back end has not been prepared");
        return hashers_;
    }

    const SimdLevel& level_;
    unsigned asked_threads_;
    bool touches_scratchpads_;
    std::vector<std::unique_ptr<Hasher>> hashers_;
    std::uint64_t nonces_per_task_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options) {
    return std::make_unique<CpuBackend>(options);
}

void check_cpu_fit(const CpuOptions& options, const Pow& pow) {
    std::ignore = CpuBackend(options).plan_for(pow);
}

}  // namespace ccminer
