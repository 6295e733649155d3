// --state: a search's position and results on disk. docs/search.md describes the format.
#pragma once

#include "search/search.h"
#include "util/json.h"

namespace ccminer {

class StateFile {
public:
    /// Reads the file, or else begins it, with `seed` or a random one. Throws UsageError, and leaves the file
    /// as it is, if it is damaged, newer than this program or another search's, or if it cannot be written.
    StateFile(std::string path, const Puzzle& puzzle, const Goal& goal, Shard shard,
              std::optional<std::uint64_t> seed);

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const SearchProgress& progress() const { return progress_; }
    [[nodiscard]] std::span<const SearchResult> results() const { return results_; }

    /// Saves new results at once, and the position every few seconds. If that fails it warns, since the
    /// search is still worth going on with.
    void record(const SearchUpdate& update);

private:
    [[nodiscard]] std::string read() const;
    void restore(const json::Value& file, const Goal& goal, Shard shard);
    [[nodiscard]] std::string checksum() const;
    void save();
    [[noreturn]] void refuse(std::string_view cause, std::string_view remedy) const;
    [[noreturn]] void refuse_as_damaged() const;

    const std::string path_;
    const Puzzle puzzle_;
    const std::string fingerprint_;

    std::uint64_t seed_ = 0;
    SearchProgress progress_;
    std::vector<SearchResult> results_;

    std::string on_disk_;  ///< as this process last read or wrote it
    Instant next_save_;
    bool is_failing_ = false;
};

}  // namespace ccminer
