// The C API's searches.
#include <algorithm>
#include <utility>

#include "lib/boundary.h"
#include "lib/search_options.h"
#include "search/address.h"

namespace ccminer {

/// A search that runs only while its caller waits for a result.
class PausedSearch {
public:
    explicit PausedSearch(const SearchOptions& options) : puzzle_(read_puzzle(options.query)) {
        if (options.query.salt) {
            waiting_.push_back({0, Message(puzzle_.message, puzzle_.field.at), digest_of(puzzle_)});
            return;
        }
        rest_ = {puzzle_.pow, puzzle_.space(options.seed.value_or(random_seed()), options.shard),
                 read_goal(options.query)};
        rest_->time_limit = options.time_limit;
    }

    [[nodiscard]] std::uint64_t hashes() const { return rest_ ? rest_->from.searched : 0; }

    const ccminer_result* next(Context& context, const std::stop_token& stop) {
        if (waiting_.empty() && rest_ && rest_->time_limit.value_or(Seconds::max()) > Seconds{0}) {
            run_to_a_result(context, *rest_, stop);
        }
        if (waiting_.empty() && stop.stop_requested()) throw Interrupted();
        if (waiting_.empty()) return nullptr;
        show(waiting_.front());
        waiting_.pop_front();
        return &shown_;
    }

private:
    void run_to_a_result(Context& context, SearchRequest& rest, const std::stop_token& stop) {
        // Results that come thick and fast are fetched in growing numbers, to spread the cost of starting.
        constexpr std::uint64_t kMaxResultsAhead = 4096;
        rest.count = rest.from.found + std::clamp<std::uint64_t>(rest.from.found, 1, kMaxResultsAhead);

        std::stop_source pause;
        const std::stop_callback on_stop(stop, [&] { pause.request_stop(); });
        context.prepare(rest.pow, stop);
        Instant counted = steady_now();
        const auto keep = [&](const SearchUpdate& update) {
            waiting_.insert(waiting_.end(), update.results.begin(), update.results.end());
            rest.from = update.progress;
            const Instant before = std::exchange(counted, steady_now());
            if (rest.time_limit) *rest.time_limit -= counted - before;
            if (!waiting_.empty()) pause.request_stop();
        };
        context.search(rest, keep, pause.get_token());
    }

    void show(const SearchResult& result) {
        message_.assign(result.message.bytes().begin(), result.message.bytes().end());
        digest_ = result.digest;
        address_ = eip55_text(address_in(digest_));
        shown_ = {.message = message_.data(),
                  .message_size = message_.size(),
                  .nonce = puzzle_.field.of(message_).data(),
                  .nonce_size = puzzle_.field.size,
                  .digest = digest_.data(),
                  .salt = puzzle_.salt ? puzzle_.salt->of(message_).data() : nullptr,
                  .address = puzzle_.salt ? address_.c_str() : nullptr};
    }

    const Puzzle puzzle_;
    std::optional<SearchRequest> rest_;  ///< none if a salt was given
    std::deque<SearchResult> waiting_;

    // The caller's last result, and what it points to.
    ccminer_result shown_{};
    Bytes message_;
    Hash256 digest_{};
    std::string address_;
};

}  // namespace ccminer

struct ccminer_search {
    ccminer::PausedSearch state;
};

namespace ccminer {
extern "C" {
#pragma GCC visibility push(default)

ccminer_status ccminer_search_create(ccminer_context* context, const char* command,
                                     const ccminer_option* options, size_t option_count,
                                     ccminer_search** search) {
    if (search != nullptr) *search = nullptr;
    return guarded(context, [&](const Context& /*state*/) {
        non_null(search, "search");
        check_array(options, sizeof(*options), option_count, "options");
        const SearchOptions read = read_search_options(non_null(command, "command"), {options, option_count});
        *search = new ccminer_search{PausedSearch(read)};
    });
}

void ccminer_search_destroy(ccminer_search* search) {
    delete search;
}

ccminer_status ccminer_search_next(ccminer_context* context, ccminer_search* search,
                                   const ccminer_result** result) {
    if (result != nullptr) *result = nullptr;
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        non_null(result, "result");
        *result = non_null(search, "search")->state.next(state, stop);
    });
}

uint64_t ccminer_search_hashes(const ccminer_search* search) {
    return search != nullptr ? search->state.hashes() : 0;
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
