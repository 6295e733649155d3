#include "search/search.h"

#include <future>

#include "rig/rechecker.h"
#include "rig/reporter.h"
#include "rig/rig.h"
#include "search/dispatcher.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// The listener is called at least once a tick.
RigSettings with_search_ticks(RigSettings settings) {
    settings.tick = std::min(settings.tick, Seconds{0.25});
    return settings;
}

/// Returns as many hits as keep a rechecking thread busy for about a hundredth of a second, but at least one.
std::size_t hits_for_a_thread(const Pow& pow) {
    return std::max(1U, (1U << 17) / std::max(pow.n, 64U));
}

struct Candidate {
    Hit hit;
    std::uint64_t position = 0;
    std::optional<Hash256> digest{};  ///< once the reference has confirmed it
};

/// Rechecks the candidates, on as many threads as there is work for. Throws Interrupted after `stop`.
void confirm_all(std::span<Candidate> candidates, const Pow& pow, const std::stop_token& stop) {
    const auto confirm_each = [&stop](std::span<Candidate> part) {
        for (Candidate& candidate : part) candidate.digest = confirm(candidate.hit, stop);
    };
    const std::size_t part_size = hits_for_a_thread(pow);
    std::vector<std::future<void>> helpers;
    for (; candidates.size() > part_size; candidates = candidates.subspan(part_size)) {
        helpers.push_back(std::async(std::launch::async, confirm_each, candidates.first(part_size)));
    }
    confirm_each(candidates);
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

bool SearchProgress::count_hit(const Goal& goal, std::uint64_t position, const Hash256& digest) {
    const bool is_result = goal.is_result(digest, record);
    searched = position + 1;
    record = std::max(record, goal.score(digest));
    if (is_result) {
        ++found;
        last_result = position;
    }
    return is_result;
}

class Search::Run {
public:
    Run(std::vector<Device> devices, SearchRequest request)
        : request_(std::move(request)),
          dispatcher_(
              std::make_shared<SearchDispatcher>(request_.pow, request_.space, request_.from.searched)),
          rig_(std::move(devices), dispatcher_, with_search_ticks(request_.rig), request_.on_fault),
          batch_size_(std::min<std::uint64_t>(
              request_.count, recheck_threads(request_.pow) * hits_for_a_thread(request_.pow))),
          progress_(request_.from) {
        aim_past_record();
    }

    SearchProgress run(const Listener& listener, const std::stop_token& stop) {
        listener_ = listener;
        stop_ = stop;
        if (is_complete()) {
            listener_({{}, progress_, 0, true});
        } else {
            rig_.run(stop_, [this] { supervise(); });
        }
        return progress_;
    }

    [[nodiscard]] Stats stats() const {
        Stats stats = rig_.stats();
        stats.algorithm = request_.pow.facts().name;
        stats.pow = request_.pow;
        stats.has_work = true;
        return stats;
    }

private:
    [[nodiscard]] bool is_complete() const {
        return progress_.found >= request_.count || progress_.searched >= request_.space.size() ||
               is_out_of_reach_;
    }

    [[nodiscard]] Instant deadline() const {
        const std::optional<Instant> start = dispatcher_->start_time();
        return start && request_.time_limit ? *start + *request_.time_limit : Instant::max();
    }

    [[nodiscard]] bool must_end() const {
        return is_complete() || stop_.stop_requested() || steady_now() >= deadline();
    }

    void supervise() {
        try {
            do {
                if (rig_.supervise(stop_, deadline())) reclaim_lost_tasks();
                examine(dispatcher_->take_finished());
            } while (!must_end());
        } catch (const Interrupted&) {
            // The stop came during a slow recheck. The progress still ends before that hit, so a resumed
            // search finds it again.
        }
        // The last update comes before the workers are ended, since after a signal they may use up the time
        // that is left.
        listener_({{}, progress_, rig_.rate(), true});
    }

    /// A device that fails or hangs cannot give its tasks back itself.
    void reclaim_lost_tasks() {
        dispatcher_->reclaim([this](const AssignedTask& assigned) {
            return rig_.counters(assigned.device).snapshot().state != DeviceState::hashing;
        });
    }

    void examine(const std::vector<SearchDispatcher::Piece>& pieces) {
        std::vector<Candidate> batch;
        for (const SearchDispatcher::Piece& piece : pieces) {
            if (std::ranges::adjacent_find(piece.hits, std::greater_equal{}) != piece.hits.end()) {
                throw DeviceError(formatted("{}: its hits are out of order; try --self-test",
                                            rig_.counters(piece.assigned->device).facts().label));
            }
            for (const std::uint32_t nonce : piece.hits) {
                batch.push_back({{piece.assigned, nonce}, piece.position_of(nonce)});
                if (batch.size() < batch_size_) continue;
                deliver(batch, progress_.searched);
                batch.clear();
                if (must_end()) return;
            }
        }
        deliver(batch, pieces.empty() ? progress_.searched : pieces.back().end());
    }

    /// Rechecks a batch and reports its results. The batch holds all hits that are left below the position
    /// `end`.
    void deliver(std::span<Candidate> batch, std::uint64_t end) {
        confirm_all(batch, request_.pow, stop_);
        std::vector<SearchResult> results;
        for (const Candidate& candidate : batch) {
            if (is_complete()) break;
            DeviceCounters& counters = rig_.counters(candidate.hit.assigned->device);
            counters.record_hit(candidate.digest.has_value());
            if (candidate.digest) {
                weigh(candidate, results);
            } else if (request_.on_fault == OnFault::recover) {
                report_hardware_error(counters.facts(), candidate.hit.nonce);
            } else {
                listener_({results, progress_, rig_.rate()});
                throw DeviceError(formatted("{}: nonce {} does not validate on CPU; try --self-test",
                                            counters.facts().label, candidate.hit.nonce));
            }
        }
        if (!is_complete()) progress_.searched = std::max(progress_.searched, end);
        listener_({results, progress_, rig_.rate()});
    }

    void weigh(const Candidate& candidate, std::vector<SearchResult>& results) {
        const unsigned record = progress_.record;
        if (progress_.count_hit(request_.goal, candidate.position, *candidate.digest))
            results.push_back({candidate.position, candidate.hit.message(), *candidate.digest});
        if (progress_.record > record) aim_past_record();
    }

    void aim_past_record() {
        const Goal& goal = request_.goal;
        is_out_of_reach_ = goal.chance(progress_.record) == 0;
        if (!is_out_of_reach_)
            dispatcher_->set_condition(goal.condition_after(progress_.record),
                                       hits_in_task_for(goal, request_.count));
    }

    const SearchRequest request_;
    const std::shared_ptr<SearchDispatcher> dispatcher_;
    Rig rig_;
    const std::size_t batch_size_;

    Listener listener_;
    std::stop_token stop_;
    SearchProgress progress_;
    bool is_out_of_reach_ = false;  ///< no digest at all could be another result
};

Search::Search(std::vector<Device> devices, SearchRequest request)
    : run_(std::make_unique<Run>(std::move(devices), std::move(request))) {}

Search::~Search() = default;

SearchProgress Search::run(const Listener& listener, const std::stop_token& stop) {
    return run_->run(listener, stop);
}

Stats Search::stats() const {
    return run_->stats();
}

}  // namespace ccminer
