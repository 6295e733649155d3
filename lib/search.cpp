// The C API's searches.
#include <algorithm>
#include <utility>

#include "lib/boundary.h"
#include "lib/search_options.h"
#include "search/factories.h"
#include "search/resumable_search.h"
#include "search/safe.h"

namespace ccminer {

/// A search, and the memory that its latest ccminer_result points to.
class CallersSearch {
public:
    explicit CallersSearch(const SearchQuery& query) : puzzle_(read_puzzle(query)) {
        const std::optional<std::uint64_t> seed = read_seed(query);
        const Shard shard = read_shard(query);
        const std::optional<Seconds> time_limit = read_time_limit(query);
        if (query["salt"]) {
            given_salt_ = {0, Message(puzzle_.message, puzzle_.field.at), digest_of(puzzle_)};
            return;
        }
        SearchRequest request{puzzle_.pow, puzzle_.space(seed ? *seed : random_seed(), shard),
                              read_goal(query)};
        request.time_limit = time_limit;
        search_.emplace(std::move(request));
    }

    [[nodiscard]] std::uint64_t hashes() const { return search_ ? search_->progress().searched : 0; }

    [[nodiscard]] const char* ending() const {
        if (!search_) return given_salt_ ? nullptr : "a salt has only one address";
        if (search_->has_tried_every_nonce()) return "every nonce has been tried";
        if (search_->is_out_of_reach()) return "no better record is possible";
        return search_->is_out_of_time() ? "the time limit ran out" : nullptr;
    }

    const ccminer_result* next(Context& context, const std::stop_token& stop, Seconds timeout) {
        if (ending() != nullptr) return nullptr;
        const std::optional<SearchResult> result =
            search_ ? search_->next(context.prepare(puzzle_.pow, stop), results_expected(), stop, timeout)
                    : std::exchange(given_salt_, std::nullopt);
        if (!result) return nullptr;
        show(*result);
        return &shown_;
    }

private:
    /// A caller who has taken many results will probably take as many again, so the device may search ahead.
    [[nodiscard]] std::uint64_t results_expected() const {
        constexpr std::uint64_t kMaxResultsAhead = 4096;
        return std::clamp<std::uint64_t>(search_->progress().found, 1, kMaxResultsAhead);
    }

    void show(const SearchResult& result) {
        message_.assign(result.message.bytes().begin(), result.message.bytes().end());
        digest_ = result.digest;
        shown_ = {};
        shown_.message = message_.data();
        shown_.message_size = message_.size();
        shown_.nonce = puzzle_.field.of(message_).data();
        shown_.nonce_size = puzzle_.field.size;
        shown_.digest = digest_.data();
        if (search_ && search_->goal().seeks_records()) shown_.score = search_->progress().record;
        if (puzzle_.deployment) show_salt(*puzzle_.deployment, puzzle_.salt->of(message_));
    }

    void show_salt(const Deployment& deployment, ByteView salt) {
        shown_.salt = salt.data();
        shown_.address = (address_ = eip55_text(address_in(digest_))).c_str();
        shown_.factory = deployment.factory->name.data();
        shown_.deployer = (deployer_ = eip55_text(deployment.deployer)).c_str();
        shown_.init_code_hash = deployment.init_code_hash.data();
        if (deployment.caller) shown_.caller = (caller_ = eip55_text(*deployment.caller)).c_str();
        if (deployment.chain_id) shown_.chain_id = &*deployment.chain_id;
        if (!deployment.safe) return;
        call_data_ = safe_call_data(deployment, salt);
        shown_.call_data = call_data_.data();
        shown_.call_data_size = call_data_.size();
    }

    const Puzzle puzzle_;
    std::optional<ResumableSearch> search_;   ///< unless a salt was given
    std::optional<SearchResult> given_salt_;  ///< until it has been returned

    // The caller's last result, and what it points to.
    ccminer_result shown_{};
    Bytes message_;
    Hash256 digest_{};
    std::string address_;
    std::string deployer_;
    std::string caller_;
    Bytes call_data_;
};

}  // namespace ccminer

struct ccminer_search {
    ccminer::CallersSearch state;
};

namespace ccminer {
extern "C" {
#pragma GCC visibility push(default)

// The table's texts are string literals, so each ends with a zero.
ccminer_option ccminer_search_option(size_t index) {
    if (index >= std::size(kSearchOptions)) return {};
    const SearchOption& option = kSearchOptions[index];
    return {option.name.data(), option.value.empty() ? nullptr : option.value.data()};
}

ccminer_status ccminer_search_create(ccminer_context* context, const char* command,
                                     const ccminer_option* options, size_t option_count,
                                     ccminer_search** search) {
    if (search != nullptr) *search = nullptr;
    return guarded(context, [&](const Context& /*state*/) {
        non_null(search, "search");
        check_array(options, sizeof(*options), option_count, "options");
        const SearchQuery query = read_search_options(non_null(command, "command"), {options, option_count});
        *search = new ccminer_search{CallersSearch(query)};
    });
}

void ccminer_search_destroy(ccminer_search* search) {
    delete search;
}

ccminer_status ccminer_search_next(ccminer_context* context, ccminer_search* search,
                                   const ccminer_result** result) {
    return ccminer_search_next_within(context, search, Seconds::max().count(), result);
}

ccminer_status ccminer_search_next_within(ccminer_context* context, ccminer_search* search, double seconds,
                                          const ccminer_result** result) {
    if (result != nullptr) *result = nullptr;
    return cancellable(context, [&](Context& state, const std::stop_token& stop) {
        non_null(result, "result");
        if (!(seconds > 0)) throw UsageError("seconds must be more than 0");
        *result = non_null(search, "search")->state.next(state, stop, Seconds{seconds});
    });
}

const char* ccminer_search_ending(const ccminer_search* search) {
    return search != nullptr ? search->state.ending() : nullptr;
}

uint64_t ccminer_search_hashes(const ccminer_search* search) {
    return search != nullptr ? search->state.hashes() : 0;
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
