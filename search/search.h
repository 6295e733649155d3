// The loop behind --scan and every search command. It runs on the same rig as mining does.
#pragma once

#include <vector>

#include "rig/stats.h"
#include "rig/watchdog.h"
#include "search/goal.h"
#include "search/puzzle.h"

namespace ccminer {

struct SearchResult {
    std::uint64_t position = 0;
    Message message;  ///< with the winning nonce
    Hash256 digest{};
};

/// How far a search has come. This is all that is needed to resume it. A "position" is the index of a message
/// in the search's NonceSpace, counted from 0.
struct SearchProgress {
    /// Every result at a lower position than this has been delivered, and no other.
    std::uint64_t searched = 0;
    std::uint64_t found = 0;
    /// The position of the latest result.
    std::uint64_t last_result = 0;
    unsigned record = 0;  ///< the highest score so far

    /// Advances the progress past a hit that the reference has confirmed, and returns whether the hit is a
    /// result. The hit may also raise `record`, whether or not it is a result.
    bool count_hit(const Goal& goal, std::uint64_t position, const Hash256& digest);
};

struct SearchRequest {
    static constexpr std::uint64_t kAll = UINT64_MAX;

    Pow pow;
    NonceSpace space;
    Goal goal;
    /// How many results to find, including those that `from` has counted.
    std::uint64_t count = 1;
    SearchProgress from{};
    /// The time counts from the start of the first task, so it does not include autotune.
    std::optional<Seconds> time_limit{};
    RigSettings rig{};
    /// With `recover`, the nonces that a failed device held are handed out again.
    OnFault on_fault = OnFault::end_run;
};

struct SearchUpdate {
    /// The results since the last update. `progress` counts them already.
    std::span<const SearchResult> results;
    SearchProgress progress;
    /// The hashes a second, or 0 until that has been measured.
    double rate = 0;
    bool is_last = false;
};

/// Results come in the order of their positions, each confirmed by the reference. So the same request gives
/// the same results, on any devices.
class Search {
public:
    using Listener = std::function<void(const SearchUpdate&)>;

    Search(std::vector<Device> devices, SearchRequest request);
    ~Search();

    /// Runs the search. Call it only once. The search ends when it has enough results, when the nonces or the
    /// time run out, when no better record can exist, or at `stop`. The listener is called on this thread,
    /// several times a second, and an exception from it ends the search. With OnFault::end_run, a fault of
    /// any device is thrown as an Error.
    SearchProgress run(const Listener& listener, const std::stop_token& stop);
    /// Any thread may call this, at any time.
    [[nodiscard]] Stats stats() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace ccminer
