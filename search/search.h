// The one loop behind --scan, search, create2, create3 and genesis. It runs on the rig that mining runs on.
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

/// How far a search has come, which is all that it takes to go on with it.
struct SearchProgress {
    std::uint64_t searched = 0;  ///< every result at a lower position has been delivered, and no other
    std::uint64_t found = 0;
    std::uint64_t last_result = 0;  ///< its position
    unsigned record = 0;            ///< the highest score so far

    /// Moves on past a hit that the reference has confirmed, and returns whether it is a result. It may also
    /// be a new record, with or without being one.
    bool count_hit(const Goal& goal, std::uint64_t position, const Hash256& digest);
};

struct SearchRequest {
    static constexpr std::uint64_t kAll = UINT64_MAX;

    Pow pow;
    NonceSpace space;
    Goal goal;
    std::uint64_t count = 1;  ///< of results, with those of `from`
    SearchProgress from{};
    std::optional<Seconds> time_limit{};  ///< from the first task, so tuning does not count
    RigSettings rig{};
    /// With `recover`, the nonces that a failed device held are handed out again.
    OnFault on_fault = OnFault::end_run;
};

struct SearchUpdate {
    std::span<const SearchResult> results;  ///< new ones, which `progress` already counts
    SearchProgress progress;
    double rate = 0;  ///< 0 until it has been measured
    bool is_last = false;
};

/// Results come in the order of their positions, each confirmed by the reference. So the same request gives
/// the same results, on any devices.
class Search {
public:
    using Listener = std::function<void(const SearchUpdate&)>;

    Search(std::vector<Device> devices, SearchRequest request);
    ~Search();

    /// Call it once. It ends with the count, the nonces or the time, when no better record can exist, or at
    /// `stop`. The listener is called on this thread, several times a second; what it throws ends the search.
    /// Throws a device's Error as the request's `on_fault` says.
    SearchProgress run(const Listener& listener, const std::stop_token& stop);
    /// From any thread, at any time.
    [[nodiscard]] Stats stats() const;

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace ccminer
