// --state: a search's position and results on disk. docs/search.md describes the format.
#pragma once

#include "cli/search/locked_file.h"
#include "search/search.h"
#include "util/json.h"

namespace ccminer {

/// Returns a hash of everything that decides the results of a search, except the seed, which the file holds.
[[nodiscard]] std::string search_fingerprint(const Puzzle& puzzle, const Goal& goal, Shard shard);

/// The file is one JSON object, the snapshot. Writing a large one anew for each result would take time in
/// proportion to the square of their number. So a journal follows it while the search runs, with a line for
/// each save, until the journal has grown as large as the snapshot.
class StateFile {
public:
    /// Reads the file, or else begins it, with `seed` or a random one. Throws UsageError, and leaves the file
    /// as it is, if it is damaged, newer than this program, another search's, in use, or cannot be written.
    StateFile(std::string path, const Puzzle& puzzle, const Goal& goal, Shard shard,
              std::optional<std::uint64_t> seed);

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const SearchProgress& progress() const { return progress_; }
    /// Returns the results that the file held when it was opened.
    [[nodiscard]] std::span<const SearchResult> earlier_results() const { return earlier_results_; }

    /// Saves new results at once, and the position every few seconds. If that fails it warns, since the
    /// search is still worth going on with.
    void record(const SearchUpdate& update);
    /// Returns false if the latest attempt to save has failed.
    [[nodiscard]] bool is_saved() const { return !is_failing_; }

private:
    void restore(std::string_view text, const Goal& goal, Shard shard);
    void check_identity(const json::Value& snapshot) const;
    [[nodiscard]] bool restore_entry(const json::Value& entry, const Goal& goal, const NonceSpace& space,
                                     std::string_view origin);
    std::vector<std::string> keep(std::span<const SearchResult> results);
    [[nodiscard]] std::string journal_origin() const;
    void write_snapshot();
    [[nodiscard]] bool append_to_journal(std::span<const std::string> objects,
                                         std::span<const SearchResult> results);
    [[noreturn]] void refuse(std::string_view cause, std::string_view remedy) const;
    [[noreturn]] void refuse_as_damaged() const;

    const std::string path_;
    const Puzzle puzzle_;
    const std::string fingerprint_;
    std::optional<LockedFile> file_;

    std::uint64_t seed_ = 0;
    SearchProgress progress_;
    std::vector<SearchResult> earlier_results_;
    std::string results_json_;  ///< of all results, as the snapshot has them
    std::string positions_;     ///< of all results, for the checksum

    std::uint64_t saved_position_ = 0;
    std::size_t snapshot_bytes_ = 0;
    std::size_t journal_bytes_ = 0;
    Instant next_save_;
    bool is_failing_ = false;
};

}  // namespace ccminer
